"""A dataset into cases. Each protocol asks one question of a method. Plugins can add their own."""

from enrichbench.protocols.base import Protocol, Source, Unsuitable, protocols_in

__all__ = ["Protocol", "Source", "Unsuitable", "protocols_in"]
