"""Rankings, as in GSEA's .rnk: a gene and its score on each line."""

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.account import Account
from enrichbench.data.genes.ids import id_column, is_id_heading
from enrichbench.data.results.differential import HEADINGS
from enrichbench.data.results.statistics import GeneResults
from enrichbench.data.text import Row, Table
from enrichbench.data.text.numbers import MISSING, Spelling, is_number, mostly_numbers
from enrichbench.data.text.rows import heading

MUCH_TIED = 0.2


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


def read_ranking(table: Table, account: Account) -> GeneResults:
    source, rows, columns = table.source, list(table.rows()), _columns(table)
    if len(columns) != 2:
        raise EnrichbenchError(f"{source}: a ranking has two columns, a gene and its score")
    width, names = columns[-1] + 1, ["", ""]
    while rows and _is_heading(rows[0], first=not any(names)):
        line, cells_of_heading = rows.pop(0)
        names = ["", *filter(None, cells_of_heading)][-2:]
        if names[0] and not any(map(is_id_heading, names)):
            account.notice(source, f"line {line} ({listing(names)}) was taken for a header")
    if not rows:
        raise EnrichbenchError(f"{source}: no gene with a score")
    for row in rows:
        if len(row.cells) < width or any(row.cells[width:]):
            raise table.wrong_width(row, width)
    cells = [[row.cells[i] for row in rows] for i in columns]
    gene = id_column(names, cells)
    if not mostly_numbers(cells[1 - gene]):
        raise EnrichbenchError(f"{source}: neither of its two columns holds scores")
    text = pd.Series(cells[1 - gene], [row.line for row in rows], name=names[1 - gene] or "2")
    ranking = pd.DataFrame({"gene": cells[gene], "t": Spelling.of(source, text).column(text)})
    if heading(names[1 - gene]) in HEADINGS["effect"]:
        ranking["effect"] = ranking["t"]
    if not (ranking["t"] < 0).any():
        account.notice(source, "no score is negative; the largest are taken as the most increased")
    if (tied := ranking["t"].dropna().duplicated(keep=False).mean()) > MUCH_TIED:
        account.notice(source, f"{tied:.0%} of the scores are tied; ties go in order of gene id")
    return GeneResults(source, "the ranking's comparison (its positive scores are up)", ranking)
