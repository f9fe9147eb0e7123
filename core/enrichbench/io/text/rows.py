"""Delimited tables: their separator, where they start, and their cells."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.text.lines import Lines
from enrichbench.io.text.unpack import MAX_COLUMNS, beyond_limit

SEPARATORS = "\t;,| "
SNIFFED_LINES = 50
HEAD_ROWS = 200
HEAD_CELLS = 200_000
SPREAD_ROWS = 3000
NOT_ROWS = ("# ", "##", '"# ', "```", "sep=", "SEP=")
_QUOTED = re.compile(r'"[^"]*"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def extent(self) -> int:
        """The number of cells up to the last filled one."""
        return next(len(self.cells) - i for i, cell in enumerate(reversed(self.cells)) if cell)


def heading(name: str) -> str:
    """A column name without what programs and people vary: `adj.P.Val` is `adjpval`."""
    return re.sub(r"[\W_]", "", name.lower())


@dataclass(frozen=True, eq=False)
class Table:
    """Delimited text. `head` has its first rows, from the header (if there is one) on."""

    lines: Lines
    separator: str
    head: list[Row]

    @classmethod
    def of(cls, lines: Lines, separator: str | None = None) -> "Table":
        separator = separator or _separator(lines)
        head, cells = [], 0
        for row in islice(split(lines.source, lines, separator), HEAD_ROWS):
            head.append(row)
            if len(row.cells) > MAX_COLUMNS:
                raise beyond_limit(lines.source, f"{MAX_COLUMNS:,} columns")
            if (cells := cells + len(row.cells)) > HEAD_CELLS and len(head) > 10:
                break
        if not head:
            raise EnrichbenchError(f"{lines.source}: the file is empty")
        if all(row.filled < 2 for row in head):
            raise EnrichbenchError(f"{lines.source}: the file has only one column")
        return cls(lines, separator, _without_titles(head))

    @property
    def source(self) -> str:
        return self.lines.source

    def rows(self) -> Iterator[Row]:
        start = self.head[0].line
        return split(self.source, islice(self.lines, start - 1, None), self.separator, start)

    def spread(self, after: int, width: int) -> list[list[str]]:
        """The columns of some rows from all over the table, as its head may be sorted."""
        wanted = max(min(SPREAD_ROWS, HEAD_CELLS // max(width, 1)), 50)
        lines = islice(self.lines, after, None, 1 + self.lines.most_lines() // wanted)
        whole = (line for line in lines if line.count('"') % 2 == 0)
        rows = [row.cells for line in whole for row in split(self.source, [line], self.separator)]
        rows = rows or [row.cells for row in self.head if row.line > after]
        return [[cells[i] if i < len(cells) else "" for cells in rows] for i in range(width)]

    def names(self, header: Row) -> list[str]:
        """A name for each column. R's write.table gives row names no heading, not even a blank."""
        below = [row for row in self.head if row.line > header.line]
        names = header.cells[: header.extent]
        if below and mode(row.extent for row in below) == len(names) + 1 and names[0]:
            return ["", *names]
        return names

    def frame(self, required: tuple[str, ...] = ()) -> pd.DataFrame:
        """Text under lower-case names, by line number. Row names are in a column called ''."""
        fitting = (r for r in self.head if set(required) <= {cell.lower() for cell in r.cells})
        header = next(fitting, self.head[0])
        names = [name.lower() for name in self.names(header)]
        if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
            raise EnrichbenchError(
                f"{self.source}: more than one column is called {listing(repeated)}"
            )
        if missing := [name for name in required if name not in names]:
            raise EnrichbenchError(
                f"{self.source}: no column {listing(missing)}; line {header.line} has "
                f"{listing(filter(None, names), 8)}"
            )
        rows = [row for row in self.rows() if row.line > header.line]
        for row in rows:
            if any(row.cells[len(names) :]):
                raise self.wrong_width(row, len(names))
        padded = [(row.cells + [""] * len(names))[: len(names)] for row in rows]
        table = pd.DataFrame(padded, [row.line for row in rows], names, dtype=object)
        table = table.loc[:, [bool(n) or any(table.iloc[:, i]) for i, n in enumerate(names)]]
        return table.loc[:, ~table.columns.duplicated()]

    def wrong_width(self, row: Row, width: int) -> EnrichbenchError:
        return EnrichbenchError(
            f"{self.source}: line {row.line} has {len(row.cells)} fields, not {width}"
        )


def split(source: str, lines: Iterable[str], separator: str, start: int = 1) -> Iterator[Row]:
    """The rows that hold anything, with cells unquoted and trimmed."""
    numbered = enumerate(lines, start)
    for number, line in numbered:
        if not line or line.startswith(NOT_ROWS):
            continue
        if not line.isascii():
            line = unicodedata.normalize("NFC", line).replace("\ufeff", "")
        if separator == " ":
            line = line.strip()
        if '"' in line or separator == " ":
            # A quoted cell may run on over the next lines; it must then be closed.
            reader = csv.reader(
                chain([line + " " * (line.count('"') % 2)], (text for _, text in numbered)),
                delimiter=separator,
                skipinitialspace=True,
                strict=line.count('"') % 2 == 1,
            )
            try:
                cells = next(reader, [])
            except csv.Error:
                raise EnrichbenchError(f"{source}: line {number} has an unclosed quote") from None
        else:
            cells = line.split(separator)
        cells = list(map(str.strip, cells))
        if any(cells):
            yield Row(number, cells)


def _separator(lines: Lines) -> str:
    filled = (line for line in lines if line.strip() and not line.startswith(("#", "```")))
    sniffed = [_QUOTED.sub("q", line) for line in islice(filled, SNIFFED_LINES)]
    return max(SEPARATORS, key=lambda each: _regularity(sniffed, each))


def _regularity(lines: list[str], separator: str) -> tuple[bool, ...]:
    widths = Counter(line.count(separator) for line in lines)
    divided = sum(count for width, count in widths.items() if width)
    usual = max((count for width, count in widths.items() if width), default=0)
    most = widths.total() / 2
    # A tab is never part of a value, whereas commas and spaces may be.
    tabs, throughout = separator == "\t" and divided >= most > 0, usual == len(lines)
    return tabs, usual >= most > 0, throughout and separator in ",;", divided > 0


def _without_titles(head: list[Row]) -> list[Row]:
    """Leave out titles, and details such as `Exported: today` above a wider table."""
    usual = mode(row.filled for row in reversed(head))

    def is_title(row: Row) -> bool:
        narrow = row.filled == 2 and (usual > 3 or row.cells[0].endswith(":"))
        return row.filled < 2 or narrow or (row.cells[0][:1] == "#" and row.filled < usual - 1)

    start = next((i for i, row in enumerate(head) if not is_title(row)), 0)
    return head[start:]
