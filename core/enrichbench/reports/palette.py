"""One colour-blind-safe palette (Okabe and Ito's) for pages and figures."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

BLUE, SKY, GREEN, ORANGE = "#0072b2", "#56b4e9", "#009e73", "#e69f00"
RED, PINK, GREY, BLACK = "#d55e00", "#cc79a7", "#8a8a8a", "#222222"
FAINT, HIGHLIGHT = "#f1f2f4", "#fbf0a0"


class Look(NamedTuple):
    """A colour with a marker, which repeats its message for print in grey."""

    colour: str
    marker: str


FAMILIES = {
    "overlap": Look(GREEN, "s"),
    "per-gene": Look(PINK, "o"),
    "multivariate": Look(RED, "D"),
    "topology": Look(ORANGE, "^"),
    "network": Look(BLUE, "v"),
    "ensemble": Look(BLACK, "*"),
    "other": Look(SKY, "P"),
    "control": Look(GREY, "X"),
}
DIRECTIONS = {
    "up": Look(RED, "^"),
    "down": Look(BLUE, "v"),
    "mixed": Look(GREEN, "o"),
    "enriched": Look(RED, "o"),
    "depleted": Look(BLUE, "s"),
    "": Look(GREY, "s"),
}


def series_looks(names: Iterable[str]) -> dict[str, Look]:
    """A look for each distinct name; seven markers against eight colours seldom repeat a pair."""
    looks = map(Look, cycle((BLUE, RED, GREEN, PINK, ORANGE, SKY, BLACK, GREY)), cycle("os^DvPX"))
    return dict(zip(dict.fromkeys(names), looks, strict=False))


def known_family(family: str) -> str:
    """The family itself, or `other` for one that a plugin made up."""
    return family if family in FAMILIES else "other"


def look(family: str) -> Look:
    return FAMILIES[known_family(family)]


def family_style(family: str) -> str:
    """The CSS class of a family's rows."""
    return f"family f{list(FAMILIES).index(known_family(family))}"
