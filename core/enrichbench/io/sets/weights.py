"""The signs and weights of a set's members, as tables and mappings give them."""

import math
from collections.abc import Sequence
from contextlib import suppress

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.text.rows import heading

WEIGHTS, SIGNS = ("weight", "weights", "likelihood"), ("mor", "sign")
WORDS = dict.fromkeys(("+", "up", "activation"), 1.0) | dict.fromkeys(
    ("-", "down", "repression", "inhibition"), -1.0
)


def weight_columns(names: Sequence[str]) -> list[int]:
    """The column of weights and that of signs, whichever a table has."""
    found = ([i for i, name in enumerate(names) if heading(name) in x] for x in (WEIGHTS, SIGNS))
    return [columns[0] for columns in found if columns]


def weight_of(cells: Sequence[object], place: str) -> float:
    """Of a weight and a sign together, the size of the first with the sign of the second."""
    first, *sign = (_number(cell, place) for cell in cells)
    return abs(first) * sign[0] if sign else first


def _number(cell: object, place: str) -> float:
    text = str(cell).strip().lower().replace("\N{MINUS SIGN}", "-").replace(",", ".")
    with suppress(ValueError):
        if math.isfinite(number := WORDS.get(text) or float(text)):
            return number
    raise EnrichbenchError(f"{place}: the weight or sign {cell!r} is not a number")
