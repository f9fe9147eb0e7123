"""The host's own protocols, which register through the same hook as anyone's."""

from enrichbench.protocols.base import Protocol, protocols_in
from enrichbench.registry import hookimpl


@hookimpl
def register_protocols() -> list[type[Protocol]]:
    return protocols_in("enrichbench.protocols")
