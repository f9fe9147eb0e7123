"""Whether a column of a sheet is read as numbers, with a slope, or as categories."""

import re
from typing import Literal

import numpy as np

from enrichbench.base.errors import listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import MISSING, is_number, mostly_numbers
from enrichbench.io.samples.headings import ColumnKind, suggested_kind
from enrichbench.io.samples.sheet import AmbiguousSheet, SampleSheet, typed_name
from enrichbench.model import Floats

Reading = Literal["numbers", "categories"]
# The functions by which a user says how to read a column, in R's spelling and in formulaic's.
DECLARATIONS: dict[str, Reading] = {
    **dict.fromkeys(("factor", "as.factor", "ordered", "as.character", "relevel"), "categories"),
    "C": "categories",
    **dict.fromkeys(("numeric", "as.numeric", "as.integer"), "numbers"),
}
# With more distinct values than this, a measurement has ties by chance.
MANY_VALUES = 12


def declared_column(text: str, sheet: SampleSheet) -> tuple[str, Reading | None]:
    """The column that `batch` or `factor(batch)` names, and the reading that it asks for."""
    call = re.fullmatch(r"\s*([\w.]+)\(\s*`?(.+?)`?\s*\)\s*", text)
    if call and call[1] in DECLARATIONS and text.strip().lower() not in sheet.table:
        return sheet.column(call[2]), DECLARATIONS[call[1]]
    return sheet.column(text), None


def judge_reading(sheet: SampleSheet, name: str, subject: str | None, log: ImportLog) -> Reading:
    """How to read a column that the user has not spoken for.

    The values decide if they can. Whole numbers that keep recurring may be amounts, or the labels
    of batches or patients. The heading breaks that tie, and failing that the user is asked.
    """
    cells, kind = sheet.table[name], suggested_kind(name)
    typed = typed_name(name)
    # With two values, both readings give the same model.
    if cells.nunique() <= 2 or not mostly_numbers(cells):
        return "categories"
    headed_as_labels = kind is not None and kind is not ColumnKind.AMOUNT
    if words := [x for x in cells.unique() if not is_number(x) and x.lower() not in MISSING]:
        if headed_as_labels:
            return "categories"
        raise sheet.error(
            f"{name} has numbers, but also {listing(words)}; mend those, or write factor({typed}) "
            "if its values are categories"
        )
    values = sheet.numbers(name)
    is_measured = np.any(values % 1) and cells.nunique() > len(cells) / 2
    if headed_as_labels and not is_measured:
        return "categories"
    if subject and subject != name and cells.groupby(sheet.table[subject]).nunique().max() == 1:
        # A subject's age recurs in each of its samples, which does not make it a label.
        values = values[~sheet.table[subject].duplicated().to_numpy()]
    if not _may_be_labels(values):
        return "numbers"
    shown = listing(f"{value:.0f}" for value in np.unique(values))
    if kind is ColumnKind.AMOUNT:
        if len(values) >= 2 * cells.nunique() <= 2 * MANY_VALUES:
            text = f"{name} ({shown}) is fitted as a straight line"
            log.notice(sheet.source, f"{text}; write factor({typed}) to fit each value by itself")
        return "numbers"
    raise AmbiguousSheet(
        f"{sheet.source}: the numbers in {name} ({shown}) may be categories, such as batches, or "
        f'amounts to fit a straight line through. In place of {name}, write "factor({typed})" for '
        f'categories or "numeric({typed})" for amounts'
    )


def _may_be_labels(values: Floats) -> bool:
    """Whether these could be the numbers that someone gave to batches or patients."""
    distinct, counts = np.unique(values, return_counts=True)
    if np.any(distinct % 1) or distinct[0] < 0 or counts.max() == 1:
        return False
    consecutive = np.ptp(distinct) == len(distinct) - 1
    if distinct[0] <= 1 and consecutive:
        return True
    # Times and doses start at 0 and take steps of any size.
    if distinct[0] == 0:
        return False
    # A design gives most of its patients the same number of samples, which chance does not.
    if len(distinct) > MANY_VALUES:
        return bool(np.bincount(counts)[2:].max() > len(distinct) / 2)
    return bool(consecutive or np.mean(counts > 1) >= 2 / 3)
