"""Samples that are not independent: those of one subject, and the cells of one sample."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.annotated import BARCODE, SAMPLE_HEADINGS
from enrichbench.io.matrices.values import combined
from enrichbench.io.numbers import MISSING
from enrichbench.io.samples.design import SUBJECTS, filled, one_sided
from enrichbench.io.text.rows import heading
from enrichbench.model import Bools, Floats, Scale

NONE = "none"
REPEATED = "repeated measures"
# Bulk libraries are often named after their index, which looks like a barcode too.
MOST_BARCODED = 96


def subject_column(sheet: pd.DataFrame, asked: str | None, source: str) -> str | None:
    """The column that was asked for, or else one that by its name and repeats is the subject."""
    if asked is not None:
        return None if asked.lower() == NONE else str(filled(sheet, asked.lower(), source).name)
    people = (name for name in sheet.columns if heading(name).removesuffix("id") in SUBJECTS)
    origins = (name for name in sheet.columns if heading(name) in SAMPLE_HEADINGS)
    for name in (*people, *origins):
        if 1 < sheet[name].nunique() < len(sheet):
            return name
    if sheet["sample"].str.contains(BARCODE).all() and len(sheet) > MOST_BARCODED:
        raise EnrichbenchError(
            f"{source}: the samples look like single cells, which are not replicates; name the "
            "column with each cell's donor or sample in --subject"
        )
    return None


def named(cells: pd.Series) -> pd.Series:
    """Subjects or pairs, in which each sample without one stands alone."""
    return cells.mask(cells.str.lower().isin(MISSING), [f"row {i}" for i in cells.index])


def merge_replicates(
    sheet: pd.DataFrame, values: Floats, scale: Scale, keys: Sequence[str], log: ImportLog
) -> tuple[pd.DataFrame, Floats]:
    """One sample for those that agree in all `keys`, of which the first is the subject."""
    codes = sheet.groupby(list(dict.fromkeys(keys)), sort=False).ngroup().to_numpy()
    if (count := codes.max() + 1) == len(sheet):
        return sheet, values
    merged = sheet[~pd.Series(codes).duplicated().to_numpy()]
    names = merged[keys[0]]
    if not names.is_unique:
        names = merged[list(dict.fromkeys(keys))].agg(" ".join, axis=1)
    how = "summed" if scale == "counts" else "averaged"
    log.facts[REPEATED] = f"{len(sheet):,} columns {how} by {keys[0]} into {count:,}"
    columns = [combined(values[:, codes == code], scale, 1) for code in range(count)]
    return merged.assign(sample=names), np.column_stack(columns)


def usable_pairs(
    cells: pd.Series, groups: Bools, source: str, log: ImportLog
) -> tuple[Bools, bool]:
    """Which samples to keep, and whether they are then paired.

    A subject with one group says nothing within pairs. If most are such, it is the few complete
    pairs that give up a sample, so that all the rest are independent.
    """
    codes = pd.factorize(cells)[0]
    alone = one_sided(codes, groups)
    if alone.all() or not alone.any():
        return np.ones(len(cells), dtype=bool), not alone.any()
    complete, broken = (len(set(codes[each])) for each in (~alone, alone))
    paired = complete >= max(broken, 2) or cells.name == "block"
    kept = ~alone if paired else alone | (groups == (groups.mean() < 0.5))
    why = f"whose {cells.name} lacks the other group"
    if not paired:
        why = f"whose {cells.name} is in both groups, as most are in only one"
    text = f"{counted(int(np.sum(~kept)), 'sample')} left out, {why}"
    log.notice(source, f"{text}: {listing(cells[~kept].unique())}")
    return kept, paired
