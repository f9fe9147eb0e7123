"""Rankings, as in GSEA's .rnk: a gene and its score on each line."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues, id_column, plain_ids
from enrichbench.io.gene_ids.ids import is_id_heading
from enrichbench.io.gene_results.differential import HEADINGS, RATIO, logged
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import MISSING, Spelling, is_number, mostly_numbers
from enrichbench.io.text import Row, Table
from enrichbench.io.text.rows import heading
from enrichbench.model import Floats

# More zeros than this stand for genes that were not tested.
FEW_ZEROS, FEW_ZEROS_SHARE = 10, 0.05


def _columns(table: Table) -> list[int]:
    body = table.head[1:] or table.head
    return sorted({i for row in body for i, cell in enumerate(row.cells) if cell})


def is_ranking(table: Table) -> bool:
    return table.lines.suffix == ".rnk" or len(_columns(table)) == 2


def _is_heading(row: Row, first: bool) -> bool:
    """Whether a row of a ranking is a heading, and not a gene with a faulty score."""
    if any(is_number(cell) or (cell and cell.lower() in MISSING) for cell in row.cells):
        return False
    return first or not row.cells[0] or any(map(is_id_heading, row.cells))


def read_ranking(table: Table, log: ImportLog, clues: Clues = NO_CLUES) -> GeneResults:
    source, rows, columns = table.source, list(table.rows()), _columns(table)
    if len(columns) != 2:
        raise EnrichbenchError(f"{source}: a ranking has two columns, a gene and its score")
    width, names = columns[-1] + 1, ["", ""]
    while rows and _is_heading(rows[0], first=not any(names)):
        line, cells_of_heading = rows.pop(0)
        names = ["", *filter(None, cells_of_heading)][-2:]
        if names[0] and not any(map(is_id_heading, names)):
            log.notice(source, f"line {line} ({listing(names)}) was taken for a header")
    if not rows:
        raise EnrichbenchError(f"{source}: no gene with a score")
    for row in rows:
        if len(row.cells) < width or any(row.cells[width:]):
            raise table.wrong_width(row, width)
    cells = [[row.cells[i] for row in rows] for i in columns]
    gene = id_column(names, cells, source, clues)
    if not mostly_numbers(cells[1 - gene]):
        raise EnrichbenchError(f"{source}: neither of its two columns holds scores")
    text = pd.Series(cells[1 - gene], [row.line for row in rows], name=names[1 - gene] or "2")
    scores = Spelling.of(source, text).column(text)
    return ranking_of(cells[gene], scores, names[1 - gene], source, log, clues)


def ranking_of(
    genes: Sequence[object], scores: Floats, name: str, source: str, log: ImportLog, clues: Clues
) -> GeneResults:
    """`name` is what the scores are called, which may say that they are fold changes."""
    if RATIO.fullmatch(name := heading(name)):
        scores = logged(scores, source, log)
    if np.sum(scores == 0) > max(FEW_ZEROS, FEW_ZEROS_SHARE * len(scores)):
        scores = np.where(scores == 0, np.nan, scores)
    if (fault := _fault(scores[~np.isnan(scores)])) is not None:
        raise EnrichbenchError(f"{source}: {fault}")
    ranking = pd.DataFrame({"gene": plain_ids(genes, clues), "t": scores})
    if name in HEADINGS["effect"] or RATIO.fullmatch(name):
        ranking["effect"] = scores
    return GeneResults(source, "the ranking's comparison (its positive scores are up)", ranking)


def _fault(scores: Floats) -> str | None:
    if len(np.unique(scores)) < min(3, max(len(scores), 1)):
        return "nearly all its genes are tied at the same score, so it ranks nothing"
    if np.any(scores < 0) and np.any(scores > 0):
        return None
    if np.isfinite(scores).all() and np.all(scores % 1 == 0):
        remedy = "If they are ranks, give the statistic that they were made from"
    elif np.all((scores >= 0) & (scores <= 1)):
        remedy = "If they are p-values, call the column pvalue"
    else:
        remedy = "If they are ratios, call the column FoldChange; if it is cut, give all the genes"
    return f"its scores have one sign, but 0 must mean no change, and negative down. {remedy}"
