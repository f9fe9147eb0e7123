"""The signs and weights of a set's members, as tables and mappings write them."""

import math
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.tables import heading, place, source_of
from enrichbench.model import Floats

_POSITIVE = (
    *("up", "upregulated", "pos", "positive", "high", "increase", "increased", "induced"),
    *("activation", "activates", "activated", "activating", "activator", "stimulation"),
)
_NEGATIVE = (
    *("down", "dn", "downregulated", "neg", "negative", "low", "decrease", "decreased"),
    *("repression", "represses", "repressed", "repressor", "suppressed"),
    *("inhibition", "inhibits", "inhibited", "inhibiting", "inhibitor"),
)
SIGN_WORDS = dict.fromkeys(_POSITIVE, 1.0) | dict.fromkeys(_NEGATIVE, -1.0)
# These words may as well grade a confidence, so they are signs only under a sign's heading.
_GRADES = {"high", "low"}
_SIGN_MARKS = {"+": 1.0, "\N{UPWARDS ARROW}": 1.0, "-": -1.0, "\N{DOWNWARDS ARROW}": -1.0}
UNKNOWN_SIGNS = {"", "na", "nan", "none", "unknown", "both", "mixed"}
TRUE, FALSE = {"1", "true", "yes"}, {"0", "false", "no", "na", ""}


def _value(cell: object, role: str = "sign") -> float | None:
    """The number that a weight or a sign stands for, or None if it is neither."""
    text = unicodedata.normalize("NFKC", str(cell)).strip().replace("\N{MINUS SIGN}", "-")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        if role == "weight" and heading(text) in _GRADES:
            return None
        return _SIGN_MARKS.get(text) or SIGN_WORDS.get(heading(text))
    return number if math.isfinite(number) else None


def weight_of(cell: object, where: str) -> float:
    """One weight or sign. `where` starts the message if it is neither."""
    value = _value(cell, "weight")
    if value is None:
        raise EnrichbenchError(f"{where}: the weight or sign {cell!r} is not a number")
    return value


def are_signs(cells: Iterable[str], headed: bool) -> bool:
    """Whether a column holds signs. Without a sign's heading, only words such as `up` can tell.

    A column of + and - may be the strand, and one of numbers anything.
    """
    given = [cell for cell in cells if cell.lower() not in UNKNOWN_SIGNS]
    if headed:
        signs = {cell for cell in set(given) if _value(cell) is not None}
    else:
        signs = {cell for cell in set(given) if heading(cell) in SIGN_WORDS.keys() - _GRADES}
    # A stray word is then reported as a fault, and does not cost the table all its signs.
    return 2 * sum(cell in signs for cell in given) > len(given)


def read_weights(column: pd.Series, role: str) -> Floats:
    """The numbers of a column whose role is `weight` or `sign`. An unknown sign is NaN."""
    codes, cells = pd.factorize(column)
    values = np.empty(len(cells))
    for i, cell in enumerate(cells):
        if (value := _value(cell, role)) is not None:
            values[i] = value
        elif role == "sign" and cell.lower() in UNKNOWN_SIGNS:
            values[i] = np.nan
        else:
            row = place(column, column.index[int(np.argmax(codes == i))])
            wanted = "a number" if role == "weight" else "a number, or a word such as up or down"
            raise EnrichbenchError(
                f"{source_of(column)}: {row}: the {role} {cell!r} in column {column.name} is not "
                f"{wanted}; mend it, or ignore the column with --set-columns {role}=none"
            )
    return values[codes]


def signs_of_flags(table: pd.DataFrame, pairs: Iterable[tuple[int, int]]) -> Floats:
    """Signs from pairs of columns that flag activation and inhibition, or NaN where none decides.

    A later pair counts only where the earlier ones flag both or neither.
    """
    signs = np.zeros(len(table))
    for pair in pairs:
        up, down = (table.iloc[:, i].str.lower().isin(TRUE).to_numpy(float) for i in pair)
        signs = np.where(signs == 0, up - down, signs)
    return np.where(signs == 0, np.nan, signs)
