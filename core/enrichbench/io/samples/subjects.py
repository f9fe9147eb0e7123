"""Samples that are not independent: those of one subject, and the cells of one sample."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.levels import require_one_spelling
from enrichbench.io.matrices.cells import Cells, are_barcodes
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.numbers import MISSING, mostly_numbers
from enrichbench.io.samples.headings import ColumnKind, suggested_kind
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.plan import PAIRING_COLUMNS
from enrichbench.io.samples.sheet import NO_LEVEL, AmbiguousSheet, SampleSheet, typed_name
from enrichbench.model import Ints

NO_SUBJECT = "none"
# The item of the import log that says how a subject's samples were combined.
REPEATED = "repeated measures"
# Bulk libraries are often named after their index, which looks like a barcode too.
MOST_BARCODED = 96


def subject_column(
    sheet: SampleSheet,
    options: DesignOptions,
    tested: Collection[str],
    modelled: Collection[str],
    log: ImportLog,
    are_cells: bool = False,
) -> str | None:
    """The column whose samples are not independent, if there is one.

    Unless the user named one, it is a column whose values repeat and whose heading suggests
    subjects or samples. Where only the values suggest it, the user is asked. `tested` are the
    columns that contrasts compare, and `modelled` all those in the model.
    """
    if options.subject is not None:
        if options.subject.lower() in (NO_SUBJECT, sheet.names_from):
            return None
        name = sheet.column(options.subject)
        sheet.categories(name)
        return None if name in tested else name
    table = sheet.table
    repeating = [
        x for x in table.columns if x not in tested and 1 < table[x].nunique() < len(table)
    ]
    kinds = {name: suggested_kind(name) for name in repeating}
    if subject := next((name for name in repeating if kinds[name] is ColumnKind.SUBJECT), None):
        return subject
    origin = next((name for name in repeating if kinds[name] is ColumnKind.SAMPLE), None)
    has_barcodes = len(table) > MOST_BARCODED and are_barcodes(table.index)
    doubts = {}
    for name in repeating:
        if name in modelled or kinds[name] not in (None, ColumnKind.BATCH):
            continue
        known = table[~table[name].str.lower().isin(MISSING)]
        if known.empty or known[name].str.fullmatch(r"-?\d*[.,]\d+(e-?\d+)?").any():
            continue
        # Only what is in several samples, such as a donor in several lanes, can tie them together.
        if origin is not None and known.groupby(name)[origin].nunique().max() == 1:
            continue
        why = _why_nested(known, name, tested, modelled, len(table))
        if kinds[name] is ColumnKind.BATCH:
            if why:
                remedy = f"if they are not independent, give --subject {typed_name(name)}"
                log.notice(sheet.source, f"{why}; {remedy}")
            continue
        if origin is not None and (are_cells or has_barcodes):
            why = why or _why_pooled(known, name, origin)
        if not options.design and set(modelled).isdisjoint(PAIRING_COLUMNS):
            samples = known if origin is None else known.drop_duplicates([origin, *modelled])
            why = why or _why_paired(samples, name, tested, modelled)
        if why:
            doubts[name] = why
    if doubts:
        raise _which_subject(sheet, doubts, origin)
    if origin is None and has_barcodes:
        raise _not_replicates(sheet)
    return origin


def _which_subject(
    sheet: SampleSheet, doubts: Mapping[str, str], origin: str | None
) -> AmbiguousSheet:
    """The question about the columns that may be the subject, each with the evidence for that."""
    (name, why), *others = doubts.items()
    also = f". Or the subject may be {listing(typed_name(x) for x, _ in others)}" if others else ""
    return AmbiguousSheet(
        f"{sheet.source}: {why}. If {name} ({listing(sheet.table[name].unique(), 4)}) is their "
        f"donor, animal or culture, give --subject {typed_name(name)} (and otherwise "
        f"--subject {typed_name(origin or NO_SUBJECT)}){also}"
    )


def _not_replicates(sheet: SampleSheet) -> EnrichbenchError:
    return sheet.error(
        "the samples look like single cells, which are not replicates; name the column with each "
        f"cell's donor or sample in --subject (it has {listing(sheet.table.columns, 8) or 'none'})"
    )


def _why_nested(
    table: pd.DataFrame, name: str, tested: Collection[str], modelled: Collection[str], total: int
) -> str:
    """The evidence that many of the `total` samples are repeats within their group, or ''."""
    cells = table[name]
    sizes = cells.value_counts()
    for column in tested:
        in_one_group = table.groupby(name)[column].nunique() == 1
        sharing = sizes[in_one_group & (sizes > 1)].sum()
        # Numbers such as ages have ties by chance, so it takes more of them than of names.
        are_names = in_one_group.all() and not mostly_numbers(cells)
        is_common = sharing >= total / 3 if are_names else sharing > 2 * total / 3
        own_values = table[cells.map(in_one_group)].groupby(column)[name].nunique()
        is_nested = is_common and (own_values > 1).sum() > 1
        if is_nested and not _combines_columns(table, name, column, modelled):
            return f"samples share their {name}, each of which has only one {column}"
    return ""


def _why_paired(
    table: pd.DataFrame, name: str, tested: Collection[str], modelled: Collection[str]
) -> str:
    """The evidence that most values of a column have one sample of each condition, or ''."""
    repeating = [x for x in modelled if not table[x].is_unique]
    is_in_model = any(table.groupby(x)[name].nunique().max() == 1 for x in repeating)
    factors = [x for x in modelled if x in tested or 2 * table[x].nunique() <= len(table)]
    if is_in_model or table.duplicated([name, *factors]).any():
        return ""
    for column in tested:
        is_complete = table.groupby(name)[column].nunique() == table[column].nunique()
        if is_complete.sum() > 2 and table[name].map(is_complete).mean() > 2 / 3:
            return f"each {name} has a sample of each {column}, as if they were paired"
    return ""


def _why_pooled(cells: pd.DataFrame, name: str, origin: str) -> str:
    """The evidence that each lane pools the same few donors, or ''. Cell types look the same."""
    sizes = cells[name].value_counts()
    # A count of genes or reads has values that only one cell has.
    are_labels = sizes.min() > 1 if mostly_numbers(cells[name]) else sizes.median() > 2
    if are_labels and len(sizes) > 2 and cells.groupby(origin)[name].nunique().median() > 1:
        return f"the cells of one {origin} differ in {name}, as if several donors were pooled"
    return ""


def _combines_columns(
    table: pd.DataFrame, name: str, tested: str, modelled: Collection[str]
) -> bool:
    """Whether a column only joins factors of the study, as `ko_drug` joins genotype and drug."""

    def is_factor(other: str) -> bool:
        if table.groupby(other)[tested].nunique().min() < 2:
            return False
        if other in modelled or suggested_kind(other) is ColumnKind.GROUP:
            return True
        # A number or letter that counts the replicates would make any subject a combination.
        return suggested_kind(other) is None and bool(table[other].str.fullmatch(r"\D{2,}").any())

    factors = [x for x in table.columns if x not in (name, tested) and is_factor(x)]
    values = table[name].nunique()
    for others in [*([other] for other in factors), factors]:
        joined = [tested, *others]
        if table.groupby(joined).ngroups == table.groupby([name, *joined]).ngroups == values:
            return True
    return False


def with_lone_samples(sheet: SampleSheet, name: str) -> SampleSheet:
    """The sheet in which each sample that has no subject or pair in this column stands alone."""
    cells = sheet.table[name]
    lacking = cells.str.lower().isin(MISSING)
    require_one_spelling(cells[~lacking].unique(), name, sheet.source)
    table = sheet.table.copy()
    table[name] = cells.mask(lacking, "sample " + cells.index.to_series())
    return replace(sheet, table=table)


def merge_rows(sheet: SampleSheet, keys: Sequence[str]) -> tuple[SampleSheet, Ints]:
    """One row for the samples that agree in all `keys`, and each sample's number among these.

    The first key is the subject. Columns in which merged samples differ are left out.
    """
    keys = list(dict.fromkeys(keys))
    grouped = sheet.table.groupby(keys, sort=False)
    codes = grouped.ngroup().to_numpy(np.int64)
    if grouped.ngroups == len(sheet):
        return sheet, codes
    merged = sheet.table[~pd.Series(codes).duplicated().to_numpy()]
    same = (sheet.table.to_numpy() == merged.to_numpy()[codes]).all(axis=0)
    merged = merged.loc[:, same]
    origins = [name for name in merged.columns if suggested_kind(name) is ColumnKind.SAMPLE]
    naming = next(([x] for x in (*origins, keys[0]) if merged[x].is_unique), keys)
    names = merged[naming].agg(" ".join, axis=1)
    positions = {name: i for i, name in enumerate(names)}
    if len(positions) < len(names):
        raise sheet.error(f"{listing(keys)} join into the same name for different samples")
    return replace(sheet, table=merged.set_axis(list(names)), positions=positions), codes


def summed_cells(
    cells: Cells, sheet: SampleSheet, subject: str | None, apart: Sequence[str], log: ImportLog
) -> tuple[RawMatrix, SampleSheet]:
    """The matrix and sheet of each subject's summed cells, or without a subject each sample's.

    Cells that differ in one of the columns `apart` are not summed together.
    """
    others = [name for name in sheet.table.columns if name not in apart]
    units = [
        x
        for kind in (ColumnKind.SAMPLE, ColumnKind.SUBJECT)
        for x in others
        if suggested_kind(x) is kind
    ]
    unit = subject or next(iter(units), None)
    if unit is None:
        raise _not_replicates(sheet)
    if unnamed := int(sheet.table[unit].isin(NO_LEVEL).sum()):
        raise sheet.error(f"{unnamed} cells have no {unit}; remove or name them")
    keys = list(dict.fromkeys([unit, *apart]))
    merged, codes = merge_rows(sheet, keys)
    names = list(merged.table.index)
    log.notice(
        cells.source,
        f"the counts of {len(sheet):,} single cells (in {cells.layer}) were summed by "
        f"{' and '.join(keys)} into {len(names)} samples",
    )
    merged = replace(merged, positions={name: i for i, name in enumerate(names)})
    return cells.summed(sheet.matrix_columns(), codes, names), merged
