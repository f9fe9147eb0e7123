"""The options that say what to compare in a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

from enrichbench.io.matrices.raw import GivenScale


@dataclass(frozen=True)
class DesignOptions:
    """The arguments of `analyze` that turn a matrix and its sheet into datasets.

    Each is described there, under the same name.
    """

    case: str | None = None
    control: str | None = None
    adjust: Sequence[str] = ()
    design: str | None = None
    contrasts: Sequence[str] = ()
    subject: str | None = None
    by: str | None = None
    scale: GivenScale | None = None
    filter_counts: bool = True
    centre: bool = True
    layer: str | None = None
