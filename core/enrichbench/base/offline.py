"""The user's ban on downloads, pulls and builds."""

import functools
import os
from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from enrichbench.base.errors import EnrichbenchError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

VARIABLE = "ENRICHBENCH_OFFLINE"
_asked = ContextVar("offline", default=False)


def require_online(action: str) -> None:
    """Refuse an action such as `download URL`, if an argument or the environment forbids it."""
    if _asked.get() or os.environ.get(VARIABLE, "").lower() not in ("", "0", "false", "no"):
        raise EnrichbenchError(f"cannot {action} while offline; drop --offline or {VARIABLE}")


def heeding_offline(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Make a command's argument `offline` hold for all that it calls."""

    @functools.wraps(function)
    def command(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        token = _asked.set(bool(kwargs.get("offline")) or _asked.get())
        try:
            return function(*args, **kwargs)
        finally:
            _asked.reset(token)

    return command
