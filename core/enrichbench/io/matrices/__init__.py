"""Expression matrices: a row for each gene, a column for each sample. A module for each format."""

from pathlib import Path

import pandas as pd

from enrichbench.io.files import within_memory
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.annotated import is_anndata, read_anndata
from enrichbench.io.matrices.count_folder import read_count_folder
from enrichbench.io.matrices.delimited import read_body, split_head
from enrichbench.io.matrices.gct import is_gct, read_gct
from enrichbench.io.matrices.raw import NO_HINTS, Hints, RawMatrix
from enrichbench.io.matrices.series_matrix import is_series_matrix, read_series_matrix
from enrichbench.io.matrices.tabular import matrix_of_table
from enrichbench.io.tables import InputFile, open_file, read_head, read_table

# Formats that announce themselves in their first line. Any other file is a plain table.
ANNOUNCED = ((is_gct, read_gct), (is_series_matrix, read_series_matrix))
SHEET_OPTION = "--sheet {}"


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
    return matrix_of_table(read_body(file, names, first_rows, log), log, hints)


def is_announced(file: InputFile) -> bool:
    return any(recognises(file) for recognises, _ in ANNOUNCED)


def matrix_file(folder: Path) -> Path:
    """The matrix of a dataset's folder, which has samples.tsv beside it."""
    packed, plain = folder / "expression.tsv.gz", folder / "expression.tsv"
    return plain if plain.exists() and not packed.exists() else packed
