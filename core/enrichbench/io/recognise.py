"""Which kind of data a user has given: a matrix, or results from elsewhere, such as a gene list."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_results.reading import Comparisons, read_gene_results
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import is_announced, read_raw_matrix
from enrichbench.io.matrices.annotated import UNNAMED, Named, anndata_matrix, is_anndata, read_h5ad
from enrichbench.io.matrices.layouts import ANY_TABLE, layout_of
from enrichbench.io.matrices.raw import Hints, RawMatrix
from enrichbench.io.matrices.tabular import ROLES, sheet_names_columns
from enrichbench.io.numbers import is_number
from enrichbench.io.tables import InputFile, heading, open_file, read_head, read_table

# The header may be below a few rows that group or describe the columns.
HEADER_ROWS = 4
# A program's table that has gained one of these has been tested since.
_TESTED = ("pval", "padj", "logfc", "log2fc", "log2ratio", "foldchange")


def read_input(
    given: object,
    log: ImportLog,
    hints: Hints,
    named: Named = UNNAMED,
    *,
    by: str | None = None,
    has_background: bool = False,
) -> RawMatrix | Comparisons:
    """The matrix, or else the results of each comparison, in a path or an object."""
    if hints.worksheet is not None and not (isinstance(given, Path) and not given.is_dir()):
        raise EnrichbenchError("--sheet picks a sheet of a workbook, and the data is not one")
    if is_anndata(given):
        return anndata_matrix(given, "data", log, named)
    if isinstance(given, Path):
        if given.suffix.lower() == ".h5ad":
            return read_h5ad(given, log, named)
        if given.is_dir():
            return read_raw_matrix(given, log, hints)
        given = open_file(given, log, hints.worksheet)
    if isinstance(given, InputFile | pd.DataFrame):
        if _must_be_matrix(given, hints):
            return read_raw_matrix(given, log, hints)
    elif not isinstance(given, Iterable) or getattr(given, "ndim", 1) != 1:
        raise EnrichbenchError(
            "data: give a file, a DataFrame, a Series of scores or a list of genes"
        )
    results = read_gene_results(
        given, log, hints.known_genes, hints.columns, by=by, has_background=has_background
    )
    if results is not None:
        return results
    if not isinstance(given, InputFile | pd.DataFrame):
        raise EnrichbenchError("data: a Series must have a score for each gene of its index")
    return read_raw_matrix(given, log, hints)


def _must_be_matrix(given: InputFile | pd.DataFrame, hints: Hints) -> bool:
    """Whether the options, the sheet or the layout say so, whatever statistics it has too."""
    roles = hints.columns.keys() - {"id"}
    if hints.sample_columns is not None or roles & set(ROLES):
        return True
    if roles:
        return False
    if isinstance(given, pd.DataFrame):
        headers = [list(read_table(given.head(0)).columns)]
    elif is_announced(given):
        return True
    else:
        headers = [list(row) for row in read_head(given, rows=HEADER_ROWS + 20).to_numpy()]
    for names in headers[:HEADER_ROWS] if hints.sheet_cells else ():
        if sheet_names_columns(names, hints.sheet_cells):
            return True
        if any(map(is_number, names)):
            break
    layout = layout_of(headers[0])
    others = [heading(name) for name in headers[0] if heading(name) not in layout.own_statistics]
    was_tested = any(word in name for name in others for word in _TESTED)
    return layout is not ANY_TABLE and (bool(hints.sheet_cells) or not was_tested)


def read_data(path: Path, log: ImportLog, clues: KnownGenes) -> object:
    found = read_input(path, log, Hints(clues))
    return found.get("") if isinstance(found, dict) else found
