"""The author's own method, which a report sets against the rest."""

from collections.abc import Mapping
from typing import NamedTuple

from enrichbench.base.errors import EnrichbenchError, printable, unknown


class Focus(NamedTuple):
    """Its label, and the `name` that figures and LaTeX show."""

    label: str
    name: str


def focus_on(asked: str | None, name: str | None, methods: Mapping[str, str]) -> Focus | None:
    """`asked` is a label of `methods`, or the name of a method that was entered once."""
    if asked is None:
        if name is not None:
            raise EnrichbenchError("--display-name needs --focus, which says whose name it is")
        return None
    entered = [label for label, method in methods.items() if method == asked]
    if asked not in methods and len(entered) != 1:
        raise unknown("method", asked, entered or methods)
    label = asked if asked in methods else entered[0]
    if name in methods.keys() - {label}:
        raise EnrichbenchError(f"--display-name: another method is called {name}")
    return Focus(label, printable(name).strip() if name else "")
