"""A folder with a file of counts for each sample, as HTSeq writes them."""

from pathlib import Path

import numpy as np

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.account import Account
from enrichbench.data.expression.raw import MAX_GENES, MAX_VALUES, RawMatrix
from enrichbench.data.text import Table, open_lines
from enrichbench.data.text.numbers import Spelling, is_number, mostly_numbers
from enrichbench.data.text.unpack import beyond_limit, visible_files


def read_count_folder(folder: Path, account: Account) -> RawMatrix:
    genes: list[str] = []
    names: list[str] = []
    columns, others = [], []
    for path in visible_files(folder):
        if (table := _count_table(path)) is None:
            others.append(path.name)
            continue
        counts = _counts(table)
        genes = genes or list(counts)
        if names and (odd := sorted(counts.keys() ^ set(genes))):
            raise EnrichbenchError(
                f"{path}: its genes are not those of {names[0]} ({listing(odd)} in only one); "
                "a file is cut short, or was counted with another annotation"
            )
        names.append(path.name)
        columns.append(np.array([counts[gene] for gene in genes]))
        if len(genes) * len(names) > MAX_VALUES:
            raise beyond_limit(folder, f"{MAX_VALUES:,} values")
    if not names:
        raise EnrichbenchError(f"{folder}: no file in it has one column of genes and one of counts")
    if others:
        account.notice(folder, f"not read as one sample's counts: {listing(others)}")
    return RawMatrix(str(folder), genes, names, np.column_stack(columns))


def _count_table(path: Path) -> Table | None:
    """A file's table if it holds one sample's counts, and None for a log or a sheet."""
    try:
        table = Table.of(open_lines(path, max_lines=MAX_GENES))
    except EnrichbenchError:
        return None
    last = table.head[-1].extent - 1
    numeric = [
        mostly_numbers(row.cells[i] for row in table.head if i < len(row.cells))
        for i in range(1, last + 1)
    ]
    # htseq-count --additional-attr puts names between the id and the count.
    return table if numeric[-1:] == [True] and sum(numeric) == 1 else None


def _counts(table: Table) -> dict[str, float]:
    width, counts = table.head[-1].extent, {}
    spelling = Spelling.of(table.source, (row.cells[row.extent - 1] for row in table.head))
    for row in table.rows():
        gene, count = row.cells[0], row.cells[row.extent - 1]
        if row.line == table.head[0].line and not is_number(count):
            continue
        if row.extent != width and not gene.startswith("__"):
            raise table.wrong_width(row, width)
        if gene in counts:
            raise EnrichbenchError(f"{table.source}: line {row.line} repeats gene {gene}")
        counts[gene] = float(count) if count.isdecimal() else spelling.number(count, row.line, "2")
    return counts
