"""A dataset into cases. Each protocol asks one question of a method. Plugins can add their own."""

from typing import TYPE_CHECKING, Any

from enrichbench.base.draws import random_state
from enrichbench.protocols.base import Protocol, Source, Unsuitable, protocols_in

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

__all__ = ["Protocol", "Source", "Suite", "Unsuitable", "protocols_in", "random_state"]


def __getattr__(name: str) -> Any:
    # `Suite` brings in every reader of files, which a worker does not need.
    if name == "Suite":
        from enrichbench.datasets.suite import Suite

        return Suite
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
