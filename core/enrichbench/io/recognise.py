"""Which kind of data a user has given: a matrix, or results from elsewhere, such as a gene list."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_results.reading import Comparisons, read_gene_results
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import SHEET_OPTION, is_announced, matrix_of_file, read_raw_matrix
from enrichbench.io.matrices.annotated import is_anndata, read_anndata
from enrichbench.io.matrices.layouts import ANY_TABLE, layout_of
from enrichbench.io.matrices.raw import GivenScale, Hints, RawMatrix
from enrichbench.io.matrices.tabular import ROLES, sheet_names_columns
from enrichbench.io.numbers import is_number
from enrichbench.io.tables import heading, open_file, read_head, read_table

# The header may be below a few rows that group or describe the columns.
HEADER_ROWS = 4
# A table of results is narrower than this.
FIRST_COLUMNS = 500
# A program's own table has q-values, but one with such a heading has been tested since.
_TESTED = re.compile(r"log2?(fc|fold|ratio)|foldchange|padj|adjp|^(neg)?(log(10)?)?pval|ttest")


def read_input(
    given: object,
    log: ImportLog,
    hints: Hints,
    *,
    layer: str | None = None,
    scale: GivenScale | None = None,
    by: str | None = None,
    has_background: bool = False,
) -> RawMatrix | Comparisons:
    """The matrix, or else the results of each comparison, in a path or an object.

    `layer` and `scale` choose among an AnnData's layers. `by` and `has_background` bear on results.
    """
    is_file = isinstance(given, Path) and not given.is_dir() and not is_anndata(given)
    if hints.worksheet is not None and not is_file:
        raise EnrichbenchError("--sheet picks a sheet of a workbook, and the data is not one")
    if is_anndata(given):
        return read_anndata(given, log, layer, scale, hints)
    if layer is not None:
        raise EnrichbenchError("--layer picks a layer of an AnnData, and the data is not one")

    def results_in(data: Any) -> Comparisons | None:
        known_genes, columns = hints.known_genes, hints.columns
        return read_gene_results(
            data, log, known_genes, columns, by=by, has_background=has_background
        )

    if isinstance(given, Path):
        if not is_file:
            return read_raw_matrix(given, log, hints)
        file = open_file(given, log, hints.worksheet, SHEET_OPTION)
        if is_announced(file):
            return matrix_of_file(file, log, hints)
        head = read_head(file, head_log := ImportLog())
        is_matrix = _must_be_matrix(head.to_numpy()[:HEADER_ROWS].tolist(), hints)
        if not is_matrix and (results := results_in(file)) is not None:
            return results
        log.notices += head_log.notices
        return matrix_of_file(file, log, hints, head)
    if isinstance(given, pd.DataFrame):
        head = read_table(given.iloc[: HEADER_ROWS - 1, :FIRST_COLUMNS])
        first_rows = [list(head.columns), *head.to_numpy().tolist()]
        results = None if _must_be_matrix(first_rows, hints) else results_in(given)
        return read_raw_matrix(given, log, hints) if results is None else results
    is_flat = isinstance(given, Iterable) and getattr(given, "ndim", 1) == 1
    if not is_flat or (results := results_in(given)) is None:
        raise EnrichbenchError(
            "data: give a file, a DataFrame, a Series of scores or a list of genes"
        )
    return results


def _must_be_matrix(first_rows: list[list[str]], hints: Hints) -> bool:
    """Whether the options, the sheet or the layout say so, whatever statistics it has too."""
    roles = hints.columns.keys() - {"id"}
    if hints.sample_columns is not None or roles & set(ROLES):
        return True
    if roles:
        return False
    for names in first_rows if hints.sheet_cells else ():
        if sheet_names_columns(names, hints.sheet_cells):
            return True
        if any(map(is_number, names)):
            break
    # In long form, one column has nothing but the samples' names.
    listed = set(hints.sheet_cells) - {""}
    if any(listed.issuperset(column) for column in zip(*first_rows[1:], strict=True)):
        return True
    layout = layout_of(first_rows[0])
    was_tested = any(_TESTED.search(heading(name)) for name in first_rows[0])
    return layout is not ANY_TABLE and (bool(hints.sheet_cells) or not was_tested)
