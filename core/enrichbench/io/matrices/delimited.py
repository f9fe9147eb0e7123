"""A matrix's file as a table in which the columns of numbers are already numeric."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.ids import is_id_heading
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import MISSING, SAMPLED_CELLS, decimal_mark, is_number, mostly_numbers
from enrichbench.io.tables import (
    InputFile,
    header_of,
    read_cells,
    require_whole_rows,
    source_of,
    with_names,
)

# Enough rows to tell a column of numbers from one of text.
TYPED_ROWS = 10
MOST_HEADING_ROWS, MOST_NUMERIC_ROWS = 100, 8


def split_head(head: pd.DataFrame, log: ImportLog) -> tuple[list[str], pd.DataFrame]:
    """The columns' names and the first rows of data, where there may be several heading rows."""
    rows = head.to_numpy()
    count = _count_heading_rows(rows)
    if count == len(rows):
        cause = "no row of numbers" if count > 1 else "a header but no gene"
        raise EnrichbenchError(f"{source_of(head)}: there is {cause}")
    worded = [0, *(i for i in range(1, count) if _has_words(rows[i]))]
    # Group names above the header and units below it repeat, but sample names do not.
    header = max(worded, key=lambda i: len(set(rows[i]) - {""}))
    if count > 1:
        others = listing(head.index[:count].delete(header))
        log.notice(source_of(head), f"line {head.index[header]} is the header, and not {others}")
    return header_of(head.iloc[[header, *range(count, len(rows))]]), head.iloc[count:]


def _count_heading_rows(rows: np.ndarray) -> int:
    """How many rows come before the first gene.

    Rows that describe the samples may have numbers, such as batches, but not many of them in a row.
    They end with the last that gives the samples different words, unless that is the header again.
    """
    count = 1
    for i, row in enumerate(rows[1:MOST_HEADING_ROWS], start=1):
        if i > count + MOST_NUMERIC_ROWS:
            break
        if not _has_words(row) or (i > count and list(row) == list(rows[0])):
            continue
        above_numbers = {x for x, below in zip(row, rows[-1], strict=True) if is_number(below)}
        if i == count or sum(x.lower() not in MISSING for x in above_numbers) > 1:
            count = i + 1
    return count


def _has_words(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells[1:] if cell.lower() not in MISSING]
    return len(words) > 1 and not any(map(is_number, words))


def read_body(
    file: InputFile,
    names: Sequence[str],
    first_rows: pd.DataFrame,
    log: ImportLog,
    comments: tuple[str, ...] = (),
) -> pd.DataFrame:
    """The table that starts with `first_rows`, which are its first rows as text.

    pandas parses the columns of numbers, which is many times quicker than reading them as text.
    """
    cells = first_rows.to_numpy()[:, : len(names)]
    leading = int((cells != "").any(axis=0).argmax())
    # Ids stay text, so that 007 is not 7.
    possible = [i for i in range(leading + 1, cells.shape[1]) if not is_id_heading(names[i])]
    numeric = [i for i in possible if _starts_with_numbers(list(cells[:TYPED_ROWS, i]))]
    some = cells[:, numeric].ravel()
    mark = decimal_mark(some[:: 1 + len(some) // SAMPLED_CELLS])
    body = read_cells(
        file,
        log,
        separator=first_rows.attrs["separator"],
        comments=comments,
        after=first_rows.index[0] - 1,
        # If the mark is in doubt, `read_numbers` judges it from the samples' columns alone.
        numeric=numeric if mark else (),
        decimal=mark or ".",
    )
    table = with_names(body, names)
    require_whole_rows(table, log=log)
    # pandas copies a table's attrs for each column that is taken from it.
    table.attrs = {"source": file.source}
    return table


def _starts_with_numbers(cells: Sequence[str]) -> bool:
    return is_number(cells[0]) or mostly_numbers(cells) or set(cells) <= {"", "NA", "NaN"}
