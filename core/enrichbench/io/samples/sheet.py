"""Sample sheets: a row for each sample, matched to the matrix's columns by name."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing, unknown
from enrichbench.io.files import format_suffix
from enrichbench.io.import_log import ImportLog
from enrichbench.io.input_file import InputFile, open_parts
from enrichbench.io.levels import require_one_spelling
from enrichbench.io.matrices.cells import Cells
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.numbers import MISSING, read_numbers
from enrichbench.io.sample_names import match_samples, shared_names
from enrichbench.io.samples.cls import read_cls
from enrichbench.io.samples.headings import ColumnKind, suggested_kind
from enrichbench.io.tables import heading, named_columns, place, read_cells, read_table, with_header
from enrichbench.model import Bools, Floats, Ints

GivenSheet = Path | pd.DataFrame | pd.Series
# How programs write a missing category. Words such as null, none and - are ordinary levels.
NO_LEVEL = frozenset({"", "NA", "na", "N/A", "n/a", "NaN", "nan", "<NA>", "#N/A"})


class AmbiguousSheet(EnrichbenchError):
    """The sheet can be read in two ways, and only the user knows which is meant."""


def typed_name(name: str) -> str:
    """A heading as R would spell it, which is safe to paste into a command or a formula."""
    dotted = re.sub(r"\W", ".", name)
    return dotted if dotted[:1].isalpha() else f"X{dotted}"


@dataclass(frozen=True, eq=False)
class SampleSheet:
    """What is known of each sample.

    Attributes
    ----------
    table
        Text under lower-case headings, with the samples' names as its index.
    source
        What messages call the sheet.
    positions
        Each sample's column of the matrix, if it has one.
    mismatch
        The end of the message for a sample that has none.
    names_from
        The heading of the column that named the samples.
    conflicts
        The columns in which the rows of one sample disagree, each with such a sample.
    """

    table: pd.DataFrame
    source: str
    positions: Mapping[str, int]
    mismatch: str = ""
    names_from: str = ""
    conflicts: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.table)

    def rows(self, chosen: Bools | Ints) -> "SampleSheet":
        """The sheet of some samples, chosen by a mask or by position."""
        return replace(self, table=self.table.iloc[np.arange(len(self))[chosen]])

    def error(self, text: str) -> EnrichbenchError:
        """An error that names the sheet."""
        return EnrichbenchError(f"{self.source}: {text}")

    def matrix_columns(self) -> Ints:
        """Each sample's column of the matrix."""
        if absent := [name for name in self.table.index if name not in self.positions]:
            raise self.error(
                f"its samples do not match the matrix's; not in the matrix: {listing(absent)}"
                f"{self.mismatch}. Spell them alike, or remove those rows"
            )
        return np.array([self.positions[name] for name in self.table.index])

    def find_column(self, typed: str) -> str | None:
        """The column that a user means, who may type `Cell.Type` for `cell type`, as in R."""
        name = typed.strip().lower()
        if name in self.table:
            return name
        alike = [x for x in self.table.columns if typed_name(x).lower() == name]
        alike = alike or [x for x in self.table.columns if heading(x) == heading(name)]
        return alike[0] if len(alike) == 1 and heading(name) else None

    def column(self, typed: str) -> str:
        """Like `find_column`, for a column that must be there."""
        if name := self.find_column(typed):
            return name
        if sample := self.conflicts.get(typed.strip().lower()):
            raise self.error(f"repeated sample names: the rows of {sample} differ in {typed}")
        raise self.error(str(unknown("column", typed, self.table.columns)))

    def categories(self, name: str, levels: Collection[str] = ()) -> pd.Series:
        """A column in which every sample has a level. `levels` are such even if spelt like NA."""
        cells = self.table[name]
        self._require_values(name, cells.isin(NO_LEVEL.difference(levels)))
        require_one_spelling(cells.unique(), name, self.source)
        return cells

    def numbers(self, name: str) -> Floats:
        """A column in which every sample has a number."""
        self._require_values(name, self.table[name].str.lower().isin(MISSING))
        column = self.table[[name]].rename_axis("sample")
        column.attrs = {"source": self.source}
        values = read_numbers(column)[:, 0]
        self._require_values(name, pd.Series(~np.isfinite(values)))
        return values

    def _require_values(self, name: str, lacking: pd.Series) -> None:
        if lacking.any():
            samples = self.table.index[lacking.to_numpy()]
            raise self.error(
                f"no {name} is given for {listing(samples)}; fill it in, or remove those rows"
            )

    def described(self, names: Collection[str], most_levels: int = 6) -> str:
        """These columns with their first levels, for a message."""
        columns = (f"{x} ({listing(self.table[x].unique(), most_levels)})" for x in names)
        return listing(columns, 8)


def read_sheet(given: GivenSheet | None, raw: RawMatrix, log: ImportLog) -> SampleSheet:
    """The sheet of a matrix: the one that is `given`, or else the one in the matrix's own file."""
    if given is None:
        if raw.sheet is None:
            raise EnrichbenchError(
                f"{raw.source}: it was read as a matrix of the samples {listing(raw.samples, 12)}; "
                "give their groups with --samples, which also shows if it is transposed or in long "
                "form. If it is a table of results, name its columns, as in "
                "--columns effect=NAME,p=NAME"
            )
        return _matched(raw.sheet, raw.source, raw.samples, raw.source, log)
    source = str(given) if isinstance(given, Path) else "samples"
    if isinstance(given, Path) and format_suffix(given) == ".cls":
        return _matched(read_cls(given, raw.samples), source, raw.samples, raw.source, log)
    if not isinstance(given, Path):
        table = _of_object(given)
    else:
        table = _below_details(read_cells(_part_with(raw.samples, given, log), log), log)
    if isinstance(raw, Cells):
        return _of_cells(table, source, raw, log)
    return _matched(table, source, raw.samples, raw.source, log)


def sheet_cells(given: GivenSheet | None) -> list[str]:
    """A sheet's distinct cells and headings, among which are its samples' names."""
    if given is None or (isinstance(given, Path) and format_suffix(given) == ".cls"):
        return []
    if isinstance(given, Path):
        parts = map(read_cells, open_parts(given).values())
        return sorted({cell for cells in parts for cell in cells.to_numpy().ravel()})
    table = _of_object(given)
    return sorted({*table.columns, *table.to_numpy().ravel()})


def _of_object(given: object) -> pd.DataFrame:
    """The table of a DataFrame, or of a Series or dict that has each sample's group."""
    if isinstance(given, Mapping) and all(map(pd.api.types.is_scalar, given.values())):
        given = pd.Series(given)
    if isinstance(given, pd.Series):
        given = (
            given.set_axis(given.index.get_level_values(-1)).rename_axis("sample").to_frame("group")
        )
    if not isinstance(given, pd.DataFrame):
        raise EnrichbenchError(
            "samples: give a file, a DataFrame, or a Series or dict with the group of each sample"
        )
    return read_table(given, name="samples")


def _part_with(samples: list[str], path: Path, log: ImportLog) -> InputFile:
    """The file, or the first of a workbook's sheets in which a column has most of the samples."""
    parts = open_parts(path)

    def count_named(name: str) -> int:
        columns = read_cells(parts[name]).to_numpy().T
        return max(shared_names(list(dict.fromkeys(cells)), samples) for cells in columns)

    best = max(parts, key=count_named) if len(parts) > 1 else next(iter(parts))
    if others := [name for name in parts if name != best]:
        log.notice(path, f"the samples are from the sheet {best}, and not {listing(others)}")
    return parts[best]


def _below_details(cells: pd.DataFrame, log: ImportLog) -> pd.DataFrame:
    """The table below a header that says `sample`, as a sequencer's sheet has details above it."""
    usual = ("sample", "samples", "sampleid", "samplename")
    head = (cell for row in cells.head(50).to_numpy() for cell in row)
    name = next((cell.lower() for cell in head if heading(cell) in usual), None)
    return with_header(cells, [name] if name else [], log)


def _matched(
    table: pd.DataFrame, source: str, samples: list[str], matrix: str, log: ImportLog
) -> SampleSheet:
    """The sheet that a table makes for these `samples` of the file `matrix`."""
    table = _upright(table, source, samples, log)
    names_from = _names_column(table, samples)
    if names_from is None:
        raise EnrichbenchError(
            f"{source}: no column has the matrix's sample names ({listing(samples, 3)}); "
            "list them in a column called sample"
        )
    unnamed = [place(table, label) for label in table.index[table[names_from] == ""]]
    table = (
        table[table[names_from] != ""]
        .set_index(names_from)
        .rename_axis(None)
        .drop(columns="", errors="ignore")
    )
    repeated = table.index[table.index.duplicated()].unique()
    table, conflicts = _one_row_a_sample(table)
    positions = match_samples(list(table.index), samples, matrix, log)
    taken = set(positions.values())
    unlisted = [name for i, name in enumerate(samples) if i not in taken]
    # Rows of lanes differ in something. A lone repeat beside an unlisted column is a slip.
    if len(repeated) and (not conflicts or (len(repeated) == 1 and unlisted)):
        raise EnrichbenchError(f"{source}: repeated sample names: {listing(map(repr, repeated))}")
    if unnamed and unlisted:
        raise EnrichbenchError(f"{source}: no sample is named in {listing(unnamed)}")
    if unnamed:
        log.notice(source, f"no sample is named in {listing(unnamed)}, which is left out")
    mismatch = f"; not in the sheet: {listing(unlisted)}" if unlisted else ""
    sheet = SampleSheet(table, source, positions, mismatch, names_from, conflicts)
    in_matrix = table.index.isin(list(positions))
    if unlisted:
        text = f"{counted(len(unlisted), 'column')} not in {source} left out"
        log.notice(matrix, f"{text}: {listing(unlisted)}")
    elif not in_matrix.all():
        # Every column has its row, so the other rows cannot be misspelt names of columns.
        text = f"{counted(int(np.sum(~in_matrix)), 'sample')} not in {matrix} left out"
        log.notice(source, f"{text}: {listing(table.index[~in_matrix])}")
        return sheet.rows(in_matrix)
    return sheet


def _upright(table: pd.DataFrame, source: str, samples: list[str], log: ImportLog) -> pd.DataFrame:
    """The table with a row for each sample, under lower-case headings."""
    known = set(samples)
    # Looser matching is slow on thousands of cells, and needless if a column has them all.
    if any(known <= set(table.iloc[:, i]) for i in range(table.shape[1])):
        return named_columns(table)
    across = [list(table.columns), *table.head(1).to_numpy().tolist()]
    in_header, *in_first_row = (shared_names(row, samples) for row in across)
    most_across = max([in_header, *in_first_row])
    columns = (list(table.iloc[:, i]) for i in range(table.shape[1]))
    if most_across > 1 and all(shared_names(x, samples) < most_across for x in columns):
        log.notice(source, "it has a column for each sample, so it was transposed")
        headings, *rows = np.vstack([table.columns, table.to_numpy()]).T
        table = pd.DataFrame(rows, columns=headings, dtype=object)
        table.attrs = {"source": source}
    elif in_header:
        raise EnrichbenchError(
            f"{source}: its first line names a sample, so a header is missing; "
            "add one with the columns sample and group"
        )
    if table.empty:
        raise EnrichbenchError(f"{source}: there is a header but no sample")
    return named_columns(table)


def _names_column(table: pd.DataFrame, samples: list[str]) -> str | None:
    """The column with most of the matrix's sample names, or else one that is headed like it."""
    known = set(samples)
    # Looser matching cannot beat a column that matches exactly.
    complete = min(len(table), len(known))
    exact = [x for x in table.columns if len(known.intersection(table[x])) == complete]

    def fitness(name: str) -> tuple[int, bool]:
        shared = complete if exact else shared_names(list(table[name].unique()), samples)
        return shared, bool(re.fullmatch("samples?(id|name)?", heading(name)))

    fitnesses = {name: fitness(name) for name in exact or table.columns}
    best = max(fitnesses, key=lambda name: fitnesses[name])
    return best if any(fitnesses[best]) else None


def _one_row_a_sample(table: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    """Merge a sample's rows, such as one for each lane, without the columns in which they differ.

    Each of those columns is returned too, with a sample whose rows differ in it.
    """
    if table.index.is_unique:
        return table, {}
    differs = table.groupby(level=0).nunique() > 1
    conflicts = {x: str(differs[x].idxmax()) for x in table.columns if differs[x].any()}
    return table[~table.index.duplicated()].drop(columns=list(conflicts)), conflicts


def _of_cells(table: pd.DataFrame, source: str, cells: Cells, log: ImportLog) -> SampleSheet:
    """The sheet of single cells, from a table of the cells themselves or of their samples."""
    own = read_sheet(None, cells, log)
    words = {*table.columns, *table.to_numpy().ravel()}
    if len(words.intersection(cells.samples)) > len(table) / 2:
        return _matched(table, source, cells.samples, cells.source, log)
    # A column with far more values than the table has rows is a score of each cell.
    candidates = {
        name: list(values)
        for name in own.table.columns
        if len(values := own.table[name].unique()) <= 2 * len(table)
        or suggested_kind(name) in (ColumnKind.SAMPLE, ColumnKind.SUBJECT)
    }
    if not candidates:
        raise EnrichbenchError(f"{source}: no column of obs in {cells.source} has its samples")
    key = max(candidates, key=lambda name: shared_names(candidates[name], list(words)))
    samples = candidates[key]
    given = _matched(table, source, samples, cells.source, log)
    by_sample = given.table.set_axis([samples[i] for i in given.matrix_columns()])
    by_sample["sample"] = given.table.index
    listed = own.table[own.table[key].isin(by_sample.index)]
    joined = by_sample.reindex(listed[key]).set_axis(listed.index)
    others = listed.drop(columns=[key, *joined.columns], errors="ignore")
    return replace(own, table=pd.concat([joined, others], axis=1), source=source)
