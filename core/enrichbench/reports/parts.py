"""What a page is made of.

A page has sections. A section has makers: functions that take the `Report` and yield parts, such
as a paragraph, a table or a chart.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import pandas as pd

from enrichbench.output.collections import split_collections
from enrichbench.output.manifest import ContestantRecord, Manifest
from enrichbench.output.pvalues import CASE_COLUMNS
from enrichbench.reports.words import without_shared_settings

if TYPE_CHECKING:
    from enrichbench.reports.drawing.sheet import Sheet


class Absent(Exception):
    """Raised by a maker that has nothing to show; the message says how to get it."""


@dataclass(frozen=True, eq=False)
class Report:
    """Everything that a maker may use.

    Attributes
    ----------
    whole
        The command's tables by name, with the rows of all collections.
    logs
        The folder with the logs of failed cases.
    focus, display_name
        The label of the author's own method, and the name to print for it.
    collection
        The collection that a benchmark's page is about, if it has several.
    """

    manifest: Manifest
    whole: Mapping[str, pd.DataFrame]
    logs: Path
    focus: str | None = None
    collection: str = ""
    display_name: str = ""

    @cached_property
    def tables(self) -> Mapping[str, pd.DataFrame]:
        """The tables with only the rows of the page's collection."""
        return split_collections(self.whole)[self.collection] if self.collection else self.whole

    def table(self, name: str, remedy: str = "") -> pd.DataFrame:
        """One of the `tables`. If it has no rows, the maker ends and the page shows `remedy`."""
        return present(self.tables.get(name, pd.DataFrame()), remedy)

    @cached_property
    def contestants(self) -> dict[str, ContestantRecord]:
        """The methods that ran, and those whose published results are shown, by label."""
        return {x.label: x for x in (*self.manifest.contestants, *self.manifest.published)}

    @cached_property
    def titles(self) -> dict[str, str]:
        """What to call each gene set: its title if that tells it from the rest, else its id too."""
        sets = self.tables.get("sets", pd.DataFrame({"gene_set": [], "title": []}))
        return dict(zip(sets["gene_set"], set_titles(sets), strict=True))

    def for_print(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with the names of methods as a figure prints them.

        The focus gets its display name. Settings that a preset gave to a method are left out.
        """
        renamed: dict[str, dict[str, str]] = defaultdict(dict)
        if self.manifest.options.get("preset"):
            renamed["method"] = without_shared_settings(self.contestants)
            renamed["series"] = without_shared_settings(table.get("series", []))
        if self.focus and self.display_name:
            for column in ("method", "series", "original", "focus"):
                renamed[column][self.focus] = self.display_name
            renamed["series"][self.contestants[self.focus].method] = self.display_name
        return table.replace({column: names for column, names in renamed.items() if names})

    @cached_property
    def printed_focus(self) -> str:
        """The name of the focus as a figure prints it; empty if there is no focus."""
        return str(self.for_print(pd.DataFrame({"method": [self.focus or ""]})).iat[0, 0])

    @cached_property
    def trouble(self) -> pd.DataFrame:
        """The cases that gave no result."""
        cases = self.whole.get("cases", pd.DataFrame(columns=CASE_COLUMNS))
        return cases[cases["status"] != "ok"]

    def log(self, name: str) -> str:
        """The text of a file in logs/, and of no other that a table might name."""
        path = self.logs / Path(name).name
        plain = path.is_file() and not path.is_symlink()
        return path.read_text(encoding="utf-8", errors="replace") if plain else ""

    def with_family(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with the column `family`, by which figures colour a method."""
        families = {label: each.family for label, each in self.contestants.items()}
        return table.assign(family=table["method"].map(families).fillna("other"))

    def with_title(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with the column `title`, from its column `gene_set`."""
        return table.assign(title=table["gene_set"].map(self.titles).fillna(table["gene_set"]))


def present(table: pd.DataFrame, remedy: str = "") -> pd.DataFrame:
    """The table, if it has rows. Otherwise the maker ends, and the page shows `remedy`."""
    if table.empty:
        raise Absent(remedy)
    return table


def set_titles(sets: pd.DataFrame) -> list[str]:
    """Each set's title, with its id in front if the title is empty or another set has it too."""
    titles = sets["title"].fillna("")
    repeated = titles.duplicated(keep=False).tolist()
    rows = zip(sets["gene_set"].tolist(), titles.tolist(), repeated, strict=True)
    return [f"{name} {title}".strip() if same or not title else title for name, title, same in rows]


@dataclass(frozen=True)
class Part:
    """A piece of a page. `macro` names the macro in templates/parts.html that shows it."""

    macro: ClassVar[str]


@dataclass(frozen=True)
class Text(Part):
    """A paragraph. `style` is its CSS class."""

    macro = "text"
    text: str
    style: str = ""


@dataclass(frozen=True)
class Heading(Part):
    """A heading within a section."""

    macro = "heading"
    text: str


@dataclass(frozen=True)
class Bullets(Part):
    """A list. `style` is its CSS class."""

    macro = "bullets"
    lines: Sequence[str]
    style: str = ""


@dataclass(frozen=True)
class Facts(Part):
    """Names and their values; empty values are left out."""

    macro = "facts"
    values: Mapping[str, object]
    style: str = ""


@dataclass(frozen=True)
class Verbatim(Part):
    """Text whose lines and spaces are kept, such as a log."""

    macro = "verbatim"
    text: str


@dataclass(frozen=True)
class Bars(Part):
    """A small histogram of p-values that needs no drawing library: each bin's share."""

    macro = "bars"
    title: str
    shares: Sequence[float]


@dataclass(frozen=True)
class Fold(Part):
    """Parts that open on a click, or when a link to `anchor` is followed."""

    macro = "fold"
    summary: str
    parts: Sequence[Part]
    anchor: str = ""
    note: str = ""


@dataclass(frozen=True)
class Beside(Part):
    """Two columns of parts. Only the right one may hold charts; on a phone it comes below."""

    macro = "beside"
    left: Sequence[Part]
    right: Sequence[Part]


@dataclass(frozen=True)
class Filtered(Part):
    """Parts of which one shows at a time. `menus` has each menu's choices, by its label.

    The key of a view has the number of a choice from each menu but the last. The last menu filters
    the rows of tables: choice N shows the rows that have the CSS class keepN.
    """

    macro = "filtered"
    menus: Mapping[str, Sequence[str]]
    views: Mapping[tuple[int, ...], Sequence[Part]]


@dataclass(frozen=True, eq=False)
class Chart(Part):
    """A figure. `draw` sees only `table`, which is saved beside it under the same `name`."""

    macro = "chart"
    name: str
    title: str
    caption: str
    table: pd.DataFrame
    draw: Callable[[pd.DataFrame], "Sheet"]


@dataclass(frozen=True)
class File(Part):
    """Text that goes into figures/, and that the page offers for download."""

    macro = "file"
    name: str
    title: str
    text: str


Maker = Callable[[Report], Iterable[Part]]


@dataclass(frozen=True)
class Section:
    """A topic of a page. A maker that fails or finds nothing affects only its own parts."""

    title: str
    makers: list[Maker] = field(default_factory=list)

    def add(self, maker: Maker) -> Maker:
        """A decorator that adds a maker. Parts are shown in the order of their makers."""
        self.makers.append(maker)
        return maker
