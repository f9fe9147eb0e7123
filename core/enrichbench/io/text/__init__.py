"""Files into lines, and lines into rows of cells. Every reader of users' files starts here."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from enrichbench.io.text.lines import Lines, open_lines
from enrichbench.io.text.rows import Row, Table, split
from enrichbench.io.text.unpack import read_bytes

__all__ = [
    "Lines",
    "Row",
    "Table",
    "open_lines",
    "read_bytes",
    "read_lines",
    "read_rows",
    "read_table",
    "read_text",
]


def read_text(path: Path) -> str:
    return open_lines(path).text()


def read_lines(path: Path) -> list[str]:
    return read_text(path).split("\n")


def read_rows(path: Path) -> Iterator[Row]:
    """The rows of a delimited table from its header on, without titles, comments or blank rows."""
    return Table.of(open_lines(path)).rows()


def read_table(path: Path, required: tuple[str, ...] = ()) -> pd.DataFrame:
    """A table of text, with lower-case column names and line numbers as its index."""
    lines = open_lines(path)
    first = list(islice(split(lines.source, lines, "\t"), 1))
    # One column is a table too, if it is all that is required.
    alone = len(required) == 1 and [c.lower() for row in first for c in row.cells] == [*required]
    table = (Table(lines, "\t", first) if alone else Table.of(lines)).frame(required)
    return table.loc[:, [bool(name) for name in table.columns]]
