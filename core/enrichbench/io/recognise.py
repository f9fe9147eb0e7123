"""Which kind of data a user has given: a matrix, results from elsewhere, or a list of genes."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues, plain_ids
from enrichbench.io.gene_results.differential import is_differential, read_differential
from enrichbench.io.gene_results.gene_list import is_gene_list, read_gene_list
from enrichbench.io.gene_results.ranking import is_ranking, ranking_of, read_ranking
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import RawMatrix, is_announced, matrix_of_lines, read_matrix
from enrichbench.io.matrices.annotated import (
    UNNAMED,
    Named,
    anndata_matrix,
    is_anndata,
    read_h5ad,
)
from enrichbench.io.matrices.raw import MAX_GENES
from enrichbench.io.samples.names import shared_names
from enrichbench.io.text import Lines, Table, open_lines

Data = RawMatrix | GeneResults | list[str]
FEWEST_SAMPLES = 4


def read_data(
    given: object, log: ImportLog, named: Named = UNNAMED, clues: Clues = NO_CLUES
) -> Data:
    if isinstance(given, Path):
        if given.suffix.lower() == ".h5ad":
            return read_h5ad(given, log, named)
        if given.is_dir():
            return read_matrix(given, log)
        return _of_lines(open_lines(given, log, MAX_GENES), log, clues)
    if is_anndata(given):
        return anndata_matrix(given, "data", log, named)
    if isinstance(given, pd.Series) and pd.api.types.is_float_dtype(given):
        named_scores = given.rename_axis("gene").rename(name := str(given.name or "score"))
        if is_differential(Table.of(Lines.of_frame("data", named_scores.head()))):
            return _of_lines(Lines.of_frame("data", named_scores), log, clues)
        scores = given.to_numpy(float, na_value=np.nan)
        return ranking_of(list(map(str, given.index)), scores, name, "data", log, clues)
    if isinstance(given, pd.DataFrame):
        if given.shape[1] > 2 and not is_differential(Table.of(Lines.of_frame("data", given[:5]))):
            return RawMatrix.of_frame(given, "data", clues)
        return _of_lines(Lines.of_frame("data", given), log, clues)
    if isinstance(given, dict):
        return read_data(pd.Series(given, dtype=float), log, named, clues)
    if isinstance(given, Iterable) and getattr(given, "ndim", 1) == 1:
        return [str(gene) for gene in given]
    raise EnrichbenchError("data: give a file, a DataFrame, a Series of scores or a list of genes")


def _of_lines(lines: Lines, log: ImportLog, clues: Clues) -> Data:
    if is_announced(lines):
        return matrix_of_lines(lines, log)
    if lines.suffix != ".rnk" and is_gene_list(lines):
        return read_gene_list(lines)
    table = Table.of(lines)
    # Some programs put each sample's counts beside the statistics.
    if (
        is_differential(table)
        and shared_names(table.head[0].cells, [*clues.samples]) < FEWEST_SAMPLES
    ):
        return read_differential(table, log, clues)
    if is_ranking(table):
        return read_ranking(table, log, clues)
    return matrix_of_lines(lines, log, clues)


def oriented(raw: RawMatrix, clues: Clues, log: ImportLog) -> RawMatrix:
    """The matrix with a row for each gene, if the sheet names its rows and not its columns."""
    cells, rows = [*clues.samples], [str(name).strip() for name in raw.genes]
    if len(rows) > len(raw.samples) or shared_names(raw.samples, cells) > len(rows) / 2:
        return raw
    if shared_names(rows, cells) < FEWEST_SAMPLES:
        return raw
    log.notice(raw.source, "its rows are the samples, so it was transposed")
    return RawMatrix(raw.source, list(plain_ids(raw.samples, clues)), rows, raw.values.T)
