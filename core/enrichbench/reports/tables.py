"""Tables of a page: formatted here, so that they can be read without JavaScript."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from enrichbench.base.files import file_stem
from enrichbench.reports.parts import Part

MISSING = "\N{EN DASH}"


class Column(NamedTuple):
    """How to show the column `name` of a frame.

    Attributes
    ----------
    spec
        The format of its numbers, or empty if it holds text.
    meaning
        An explanation, which is shown below the table.
    link
        The column whose values name the `anchor` that each cell links to.
    """

    name: str
    heading: str
    spec: str = ""
    meaning: str = ""
    link: str = ""


class Cell(NamedTuple):
    """A formatted value. `below` is a small second line, and `style` a CSS class."""

    text: str
    below: str = ""
    anchor: str = ""
    style: str = ""


class HtmlRow(NamedTuple):
    """A row of cells. `style` has its CSS classes."""

    cells: list[Cell]
    style: str = ""


@dataclass(frozen=True)
class HtmlTable(Part):
    """A table of a page.

    Attributes
    ----------
    bodies
        Groups of rows by their heading, which may be empty. Sorting keeps the groups apart.
    explained
        Whether the columns' meanings stand below it.
    links
        The format that turns a cell's anchor into an address.
    """

    macro = "table"
    columns: Sequence[Column]
    bodies: Mapping[str, Sequence[HtmlRow]]
    caption: str = ""
    explained: bool = True
    links: str = "#{}"


def anchor(kind: str, name: object) -> str:
    """The id of the place on a page that describes a method, a gene set or another `kind`."""
    return f"{kind}-{file_stem(str(name))}"


def number(value: Any, spec: str) -> str:
    """A formatted number, with a dash for a missing one and no minus before a zero."""
    if pd.isna(value):
        return MISSING
    text = format(value, spec)
    rounds_to_zero = not text.strip("-0.")
    return text.lstrip("-") if rounds_to_zero else text


def rows_of(frame: pd.DataFrame, columns: Sequence[Column]) -> list[HtmlRow]:
    """A frame's rows as cells.

    Its column `style`, if it has one, gives CSS classes. NAME_low and NAME_high give an interval,
    which is shown below the value of NAME.
    """
    styles = frame["style"] if "style" in frame else [""] * len(frame)
    cells = zip(*(_cells(frame, column) for column in columns), strict=True)
    return [HtmlRow(list(row), style) for row, style in zip(cells, styles, strict=True)]


def _cells(frame: pd.DataFrame, column: Column) -> list[Cell]:
    values, spec = frame[column.name].tolist(), column.spec
    if not spec:
        texts = ["" if pd.isna(value) else str(value) for value in values]
        keys = frame[column.link].tolist() if column.link else [None] * len(texts)
        anchors = {key: anchor(column.link, key) for key in set(keys) if not pd.isna(key)}
        return [Cell(t, "", anchors.get(key, ""), "t") for t, key in zip(texts, keys, strict=True)]
    if f"{column.name}_low" not in frame:
        return [Cell(number(value, spec)) for value in values]
    limits = zip(values, frame[f"{column.name}_low"], frame[f"{column.name}_high"], strict=True)
    return [
        Cell(number(x, spec), "" if pd.isna(low) else f"{number(low, spec)}, {number(high, spec)}")
        for x, low, high in limits
    ]


def available(frame: pd.DataFrame, columns: Iterable[Column]) -> list[Column]:
    """The columns that have a value somewhere."""
    return [
        column
        for column in columns
        if column.name in frame and (frame[column.name].notna() & (frame[column.name] != "")).any()
    ]


def table_of(frame: pd.DataFrame, columns: Iterable[Column], caption: str = "") -> HtmlTable:
    """A frame as a table, without the columns that are empty throughout."""
    shown = available(frame, columns)
    return HtmlTable(shown, {"": rows_of(frame, shown)}, caption)


def tables_by(frame: pd.DataFrame, key: str, columns: Iterable[Column]) -> dict[str, HtmlTable]:
    """A table for each value of `key`. Formatting them in one go is many times faster."""
    shown, groups = available(frame, columns), defaultdict(list)
    for name, row in zip(frame[key].tolist(), rows_of(frame, shown), strict=True):
        groups[name].append(row)
    return {name: HtmlTable(shown, {"": rows}, explained=False) for name, rows in groups.items()}
