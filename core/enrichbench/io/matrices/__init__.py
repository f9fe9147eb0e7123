"""Expression matrices: a row for each gene, a column for each sample. A module for each format."""

from pathlib import Path

import pandas as pd

from enrichbench.io.files import beyond_limit, within_memory
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.annotated import is_anndata, read_anndata
from enrichbench.io.matrices.count_folder import read_count_folder
from enrichbench.io.matrices.delimited import read_body, split_head
from enrichbench.io.matrices.gct import is_gct, read_gct
from enrichbench.io.matrices.layouts import layout_of
from enrichbench.io.matrices.raw import MAX_GENES, MAX_VALUES, NO_HINTS, Hints, RawMatrix
from enrichbench.io.matrices.series_matrix import is_series_matrix, read_series_matrix
from enrichbench.io.matrices.tabular import matrix_of_table
from enrichbench.io.tables import InputFile, open_file, read_head, read_table

# Formats that announce themselves in their first line. Any other file is a plain table.
ANNOUNCED = ((is_gct, read_gct), (is_series_matrix, read_series_matrix))
SHEET_OPTION = "--sheet {}"
ESTIMATED_BYTES = 10**6


def read_raw_matrix(
    given: Path | pd.DataFrame, log: ImportLog, hints: Hints = NO_HINTS, name: str = "data"
) -> RawMatrix:
    """The matrix of a file, a folder or a DataFrame, which messages call `name`."""
    if isinstance(given, pd.DataFrame):
        if given.index.names == [None] and given.index.dtype.kind not in "iu":
            # Only an index of integers can be what is left of row numbers.
            given = given.copy(deep=False)
            given.index = given.index.rename("row names")
        return matrix_of_table(read_table(given, name=name, keep_numbers=True), log, hints)
    with within_memory(given):
        if is_anndata(given):
            return read_anndata(given, log)
        if given.is_dir():
            return read_count_folder(given, log, hints)
        return matrix_of_file(open_file(given, log, hints.worksheet, SHEET_OPTION), log, hints)


def matrix_of_file(
    file: InputFile, log: ImportLog, hints: Hints, head: pd.DataFrame | None = None
) -> RawMatrix:
    """The matrix of an open file. `head` is its `read_head`, if the caller has that already."""
    for recognises, read in ANNOUNCED:
        if recognises(file):
            return read(file, log, hints)
    names, first_rows = split_head(read_head(file, log) if head is None else head, log)
    _refuse_too_large(file, names, first_rows, hints)
    return matrix_of_table(read_body(file, names, first_rows, log), log, hints)


def _refuse_too_large(
    file: InputFile, names: list[str], first_rows: pd.DataFrame, hints: Hints
) -> None:
    """Apply the limits on a matrix before the time is spent to parse it."""
    # The first lines give an estimate, so that only a file near a limit is counted through.
    share = min(1, ESTIMATED_BYTES / max(len(file.content), 1))
    estimate = file.content.count(b"\n", 0, ESTIMATED_BYTES) / share
    if 2 * estimate < min(MAX_GENES, MAX_VALUES / len(names)):
        return
    rows = file.content.count(b"\n") - first_rows.index[0] + 1
    if rows * (len(names) - 1) > MAX_VALUES:
        raise beyond_limit(file.source, f"{MAX_VALUES:,} values")
    names_samples = first_rows.isin(hints.sheet_cells).all().any()
    may_be_long = names_samples or layout_of(names).sample or "sample" in hints.columns
    if rows > MAX_GENES and not may_be_long:
        raise beyond_limit(file.source, f"{MAX_GENES:,} genes")


def is_announced(file: InputFile) -> bool:
    return any(recognises(file) for recognises, _ in ANNOUNCED)


def matrix_file(folder: Path) -> Path:
    """The matrix of a dataset's folder, which has samples.tsv beside it."""
    packed, plain = folder / "expression.tsv.gz", folder / "expression.tsv"
    return plain if plain.exists() and not packed.exists() else packed
