"""Numbers as a file spells them. One decimal mark holds for the whole file."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.tables import place, source_of
from enrichbench.model import Floats

MISSING = {
    *("", "na", "nan", "null", "n/a", "none", "<na>", "-", "."),
    *("#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?"),
}
LARGEST_LOG2 = 64
# Enough cells to show a file's decimal mark.
SAMPLED_CELLS = 5000
FEW_COLUMNS = 50
_NUMBER = re.compile(
    r"[-+\u2212]?((\d[\d.,'\s]*|[.,]\d+)(e[-+\u2212]?\d+)?|inf|infinity)", re.IGNORECASE
)
# For each mark, the numbers in which it could be a thousands separator.
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([{other}]\d*)?")
    for mark, other in (".,", ",.")
}
_OTHER_MARK = {".": ",", ",": "."}
_SPACE_IN_DIGITS = re.compile(r"(?<=\d)[\s'](?=\d{3}(\D|$))")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether a column is numeric, so that a stray word in it is a fault and not its kind."""
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return 2 * len(list(filter(_NUMBER.fullmatch, given))) > len(given)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of these cells, or None if they are ambiguous, as 1,234 is beside 88."""
    numbers = list(filter(_NUMBER.fullmatch, cells))
    marked = {mark: [cell for cell in numbers if mark in cell] for mark in ".,"}
    proofs = {mark: sum(not _GROUPED[mark].fullmatch(x) for x in marked[mark]) for mark in ".,"}
    for mark, other in (",.", ".,"):
        if proofs[mark]:
            # A stray cell does not decide for the file, and is later reported as a fault.
            return other if len(marked[mark]) < proofs[other] else mark
    for mark, other in (",.", ".,"):
        if any(cell.count(mark) > 1 for cell in marked[mark]):
            return other
    mark = "," if marked[","] else "."
    largest = max((float(cell) for cell in numbers if cell.isdecimal()), default=0)
    if marked[mark] and (LARGEST_LOG2 < largest < 1000 or all(marked.values())):
        return None
    return mark


def read_numbers(
    table: pd.DataFrame, columns: Sequence[int] | None = None, copy: bool = True
) -> Floats:
    """The values of the table, or of the columns at these positions, with NaN where missing.

    Without `copy`, the result may share the table's memory, and so must not be changed.
    """
    columns = list(range(table.shape[1]) if columns is None else columns)
    kinds = [dtype.kind for dtype in table.dtypes]
    texts = [i for i in columns if kinds[i] not in "iuf"]
    is_most = 0 <= table.shape[1] - len(columns) < min(len(columns), FEW_COLUMNS)
    if is_most and not texts and columns == sorted(set(columns)):
        # Selecting columns would copy them, whereas deleting the others does not.
        part = table.copy(deep=False)
        part.columns = pd.RangeIndex(table.shape[1])
        for other in part.columns.difference(columns):
            del part[other]
        if all(isinstance(dtype, np.dtype) for dtype in part.dtypes):
            return part.to_numpy(float, copy=copy)
    step = 1 + len(table) * len(texts) // SAMPLED_CELLS
    some = table.iloc[::step, texts].to_numpy().ravel()
    if (mark := decimal_mark(some)) is None:
        example = next(cell for cell in some if is_number(cell) and re.search("[.,]", cell))
        raise EnrichbenchError(
            f"{source_of(table)}: the {',' if ',' in example else '.'!r} in {example} may mark "
            "decimals or thousands; save the numbers with a decimal point and no thousands "
            "separator"
        )
    values = np.empty((len(table), len(columns)), order="F")
    series = [column for _, column in table.items()]
    for target, i in enumerate(columns):
        if kinds[i] in "iuf":
            values[:, target] = series[i].to_numpy(float, na_value=np.nan)
        else:
            values[:, target] = _column_values(series[i], mark)
    return values


def _column_values(column: pd.Series, mark: str) -> Floats:
    """The values of a column of text. Each distinct cell is read once."""
    codes, cells = pd.factorize(column)
    values = [_value(cell, mark) for cell in cells]
    if None in values:
        fault = values.index(None)
        cell, label = cells[fault], column.index[int(np.argmax(codes == fault))]
        hint = f" with the file's decimal mark, {mark!r}" if is_number(cell) else ""
        raise EnrichbenchError(
            f"{source_of(column)}, {place(column, label)}: {cell!r} in column {column.name} "
            f"is not a number{hint}"
        )
    return np.array(values, dtype=float)[codes]


def _value(cell: str, mark: str) -> float | None:
    """A cell's value, which is NaN if it is missing and None if it is no number."""
    thousands = _OTHER_MARK[mark]
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    if " " in cell or "'" in cell:
        cell = _SPACE_IN_DIGITS.sub("", cell)
    if thousands in cell and _GROUPED[thousands].fullmatch(cell):
        cell = cell.replace(thousands, "")
    if thousands not in cell and "_" not in cell:
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            pass
    return np.nan if cell.lower() in MISSING else None
