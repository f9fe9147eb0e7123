"""The header of a table of results, which rankings and some programs leave out."""

from typing import cast

import pandas as pd

from enrichbench.base.errors import listing
from enrichbench.io.gene_ids.columns import NO_KNOWN_GENES, KnownGenes
from enrichbench.io.gene_ids.ids import is_id_heading
from enrichbench.io.gene_results.headings import meaning_of
from enrichbench.io.gene_results.layouts import HEADLESS
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import MISSING, is_number, mostly_numbers
from enrichbench.io.tables import HEAD_ROWS, source_of, with_header, with_names

# A header is looked for among this many rows.
FIRST_ROWS = 10


def with_any_header(
    cells: pd.DataFrame, log: ImportLog, known_genes: KnownGenes = NO_KNOWN_GENES
) -> pd.DataFrame:
    """A file's cells below their header. Without one, the columns have no names."""
    head = cells.head(HEAD_ROWS).to_numpy()
    numeric = [i for i in range(head.shape[1]) if mostly_numbers(head[1:, i])]

    def is_data(row: list[str]) -> bool:
        if any(map(is_id_heading, row)) or any(is_heading(cell) for cell in row[1:]):
            return False
        if not numeric:
            return not known_genes.genes.isdisjoint(row)
        given = [row[i] for i in numeric if row[i]]
        readable = sum(is_number(cell) or cell.lower() in MISSING for cell in given)
        # A gene's faulty score must be reported, and not pass for a heading.
        return 2 * readable > len(given) or row[0] in known_genes.genes

    def is_heading(cell: str) -> bool:
        return (meaning := meaning_of(cell)) is not None and meaning.distinctive

    rows = cast(list[list[str]], head[:FIRST_ROWS].tolist())
    above = next((i for i, row in enumerate(rows) if is_data(row)), len(rows))
    if not above:
        return _headless(cells, numeric, log)
    # Of several lines above the numbers, the header is the one with the most known headings.
    known = [sum(is_heading(x) or is_id_heading(x) for x in row) for row in rows[:above]]
    start = known.index(max(known))
    if start:
        text = f"the header is line {cells.index[start]}, and the lines above it were skipped"
        log.notice(source_of(cells), text)
    elif not known[0] and len(names := list(filter(None, rows[0]))) == 2:
        text = f"line {cells.index[0]} ({listing(names)}) was taken for a header"
        log.notice(source_of(cells), text)
    return with_header(cells.iloc[start:])


def _headless(cells: pd.DataFrame, numeric: list[int], log: ImportLog) -> pd.DataFrame:
    for program, names in HEADLESS.items():
        if cells.shape[1] == len(names) and set(numeric) >= set(range(1, len(names))):
            table = with_names(cells, names)
            if _is_a_wald_test(table):
                log.notice(source_of(cells), f"it has no header, and has the columns of {program}")
                return table
    return with_names(cells, [""] * cells.shape[1])


def _is_a_wald_test(table: pd.DataFrame) -> bool:
    """Whether the statistic is the change over its standard error, which no matrix would show."""
    head = table.head(HEAD_ROWS)[["log2FoldChange", "lfcSE", "stat"]]
    change, error, statistic = head.apply(pd.to_numeric, errors="coerce").dropna().to_numpy().T
    return bool(len(change)) and (abs(statistic * error - change) < 0.05 * abs(change)).mean() > 0.5
