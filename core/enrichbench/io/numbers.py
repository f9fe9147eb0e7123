"""Numbers as a file spells them. One decimal mark holds for the whole file."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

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
_NUMBER = re.compile(
    r"[-+\u2212]?((\d[\d.,'\s]*|[.,]\d+)(e[-+\u2212]?\d+)?|inf|infinity)", re.IGNORECASE
)
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([{other}]\d*)?")
    for mark, other in (".,", ",.")
}
_SPACE_IN_DIGITS = re.compile(r"(?<=\d)[\s'](?=\d{3}(\D|$))")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether a column is numeric, so that a stray word in it is a fault and not its kind."""
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return 2 * len(list(filter(_NUMBER.fullmatch, given))) > len(given)


@dataclass(frozen=True)
class Spelling:
    source: str
    decimal: str

    @classmethod
    def of(cls, source: str, cells: Iterable[str]) -> "Spelling":
        """The decimal mark that these cells show. Counts such as 1,234 beside 88 show none."""
        numbers = list(filter(_NUMBER.fullmatch, cells))
        marked = {mark: [cell for cell in numbers if mark in cell] for mark in ".,"}
        for mark, other in (",.", ".,"):
            if any(not _GROUPED[mark].fullmatch(cell) for cell in marked[mark]):
                # A stray cell is then reported as such, and does not decide for the file.
                stray = len(marked[mark]) < sum(
                    not _GROUPED[other].fullmatch(cell) for cell in marked[other]
                )
                return cls(source, other if stray else mark)
        for mark, other in (",.", ".,"):
            if any(cell.count(mark) > 1 for cell in marked[mark]):
                return cls(source, other)
        mark = "," if marked[","] else "."
        largest = max((float(cell) for cell in numbers if cell.isdigit()), default=0)
        if marked[mark] and (LARGEST_LOG2 < largest < 1000 or all(marked.values())):
            raise EnrichbenchError(
                f"{source}: the {mark!r} in {marked[mark][0]} may mark decimals or thousands; "
                "save the numbers with a decimal point and no thousands separator"
            )
        return cls(source, mark)

    def number(self, cell: str, line: object, column: str) -> float:
        """A cell's value, which is NaN if it is missing."""
        if cell.lower() in MISSING:
            return np.nan
        text = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
        text = _SPACE_IN_DIGITS.sub("", text)
        thousands = "," if self.decimal == "." else "."
        if _GROUPED[thousands].fullmatch(text):
            text = text.replace(thousands, "")
        try:
            if thousands not in text and "_" not in text:
                return float(text.replace(",", "."))
        except ValueError:
            pass
        hint = f" with the file's decimal mark, {self.decimal!r}" if is_number(cell) else ""
        where = line if isinstance(line, str) else f"line {line}"
        raise EnrichbenchError(
            f"{self.source}, {where}: {cell!r} in column {column} is not a number{hint}"
        )

    def row(self, cells: list[str], line: int, columns: list[str]) -> Floats:
        if (values := self._plain(cells)) is not None:
            return values
        return np.array([self.number(x, line, c) for x, c in zip(cells, columns, strict=True)])

    def column(self, cells: pd.Series) -> Floats:
        """The values of a column whose index has line numbers."""
        if (values := self._plain(cells.tolist())) is not None:
            return values
        name = str(cells.name)
        if cells.index.name:
            return np.array([self.number(x, place(cells, row), name) for row, x in cells.items()])
        return np.array([self.number(cell, line, name) for line, cell in cells.items()])

    def _plain(self, cells: list[str]) -> Floats | None:
        joined = "\t".join(cells)
        if ("," if self.decimal == "." else ".") not in joined and "_" not in joined:
            try:
                return np.array(joined.replace(",", ".").split("\t"), float).reshape(len(cells))
            except ValueError:
                pass
        return None


def read_numbers(table: pd.DataFrame) -> Floats:
    """The values of a table's columns, rows by columns, with NaN where one is missing."""
    values = np.empty(table.shape)
    texts = [i for i, dtype in enumerate(table.dtypes) if dtype.kind not in "iuf"]
    some = table.iloc[:: 1 + len(table) * len(texts) // 5000, texts]
    spelling = Spelling.of(source_of(table), some.to_numpy().ravel())
    for i, (_, column) in enumerate(table.items()):
        values[:, i] = spelling.column(column) if i in texts else column.astype(float)
    return values
