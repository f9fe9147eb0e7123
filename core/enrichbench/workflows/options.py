"""Options that several commands share."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from enrichbench.base.documents import validated
from enrichbench.base.labels import split_commas
from enrichbench.engine.plan import Execution


class ExecutionOptions(TypedDict, total=False):
    """The fields of `Execution`, as keyword arguments. None means the default."""

    jobs: int | None
    timeout: float | None
    memory: float | None
    runtime: str | None
    base: str | None
    scheduler: str | None
    batch_size: int | None
    recompute: bool | None
    offline: bool | None


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are not None."""
    return {key: value for key, value in options.items() if value is not None}


def execution_of(options: Mapping[str, Any], **defaults: Any) -> Execution:
    """The user's options, checked, with a command's own `defaults` for those not given."""
    base = os.environ.get("ENRICHBENCH_BASE_IMAGE") or None
    return validated({"base": base, **defaults, **given(options)}, Execution, "options")


def names_of(names: str | Iterable[str]) -> list[str]:
    """A list, from a list or from text with commas."""
    return split_commas(names) if isinstance(names, str) else list(names)
