"""Titles and remarks in a file's table. A line is one only if it cannot be a row."""

from itertools import repeat
from statistics import mode

import numpy as np
import pandas as pd

from enrichbench.model import Bools

REMARK_STARTS = ("#", "```", "sep=", "SEP=")
# The rows that are enough to show a table's layout.
HEAD_ROWS = 200


def filled(cells: pd.DataFrame) -> Bools:
    """Which cells have anything in them."""
    values = cells.to_numpy(object)
    return (values != "") & pd.notna(values)


def title_lines(cells: pd.DataFrame, fields: pd.Series, separator: str, at_top: bool) -> list[int]:
    """The numbers of the lines that are not rows. `fields` has each line's number of fields.

    Remarks may be anywhere, but titles are only above the table, which is if `cells` are `at_top`.
    """
    starts = list(map(str, cells[0].to_numpy()))
    is_marked = np.fromiter(map(str.startswith, starts, repeat(REMARK_STARTS)), bool)
    if not (at_top or is_marked.any()):
        return []
    widths = fields[cells.index].to_numpy()
    plain = np.flatnonzero(~is_marked)[:HEAD_ROWS]
    # Ties go to the later rows, since titles come first.
    usual_filled = mode(filled(cells.iloc[plain]).sum(axis=1)[::-1]) if len(plain) else 1
    usual_width = mode(widths[plain][::-1]) if len(plain) else 1

    # A set may be called `# 1 cluster`, but then its line has the fields of a row.
    skipped = np.zeros(len(cells), dtype=bool)
    is_alone = filled(cells[is_marked]).sum(axis=1) < 2
    skipped[is_marked] = is_alone | (widths[is_marked] < usual_width - 1)

    def is_title(start: str, count: int, width: int) -> bool:
        # A sentence may by chance have as many spaces as a row, or as many commas as a short one.
        is_sentence = start.startswith(("# ", "##")) or (start == "#" and separator == " ")
        may_be_chance = separator == " " or (separator != "\t" and width < 4)
        if is_sentence and (may_be_chance or width != usual_width):
            return True
        if count == 1 and usual_filled == 2:
            # R heads a table of one column with an empty cell, or with one word.
            is_short_header = separator in "\t " and width == 1 and " " not in start
            return start != "" and not is_short_header
        is_detail = count == 2 and start.endswith(":")
        return is_detail or count < min(3, usual_filled - 1)

    # The last line is never a title, as a title needs a table below it.
    candidates = np.flatnonzero(~skipped[:-1])[: HEAD_ROWS if at_top else 0]
    for row, count in zip(candidates, filled(cells.iloc[candidates]).sum(axis=1), strict=True):
        if not is_title(starts[row], count, widths[row]):
            break
        skipped[row] = True
    return cells.index[skipped].tolist()
