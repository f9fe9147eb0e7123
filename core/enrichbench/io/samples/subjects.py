"""Samples that are not independent: those of one subject, and the cells of one sample."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.levels import require_one_spelling
from enrichbench.io.matrices.cells import Cells, are_barcodes
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.numbers import MISSING
from enrichbench.io.samples.headings import Kind, suggested_kind
from enrichbench.io.samples.sheet import NO_LEVEL, AmbiguousSheet, Sheet, typed_name
from enrichbench.model import Ints

NO_SUBJECT = "none"
# The item of the import log that says how a subject's samples were combined.
REPEATED = "repeated measures"
# Bulk libraries are often named after their index, which looks like a barcode too.
MOST_BARCODED = 96


def subject_column(
    sheet: Sheet,
    asked: str | None,
    tested: Collection[str],
    modelled: Collection[str],
    log: ImportLog,
) -> str | None:
    """The column whose samples are not independent, if there is one.

    Unless the user has `asked` for one, it is a column whose values repeat and whose heading
    suggests subjects or samples. Where only the values suggest it, the user is asked. `tested` are
    the columns that contrasts compare, and `modelled` all those in the model.
    """
    if asked is not None:
        if asked.lower() in (NO_SUBJECT, sheet.names_from):
            return None
        name = sheet.column(asked)
        sheet.categories(name)
        return None if name in tested else name
    table = sheet.table
    repeating = [
        x for x in table.columns if x not in tested and 1 < table[x].nunique() < len(table)
    ]
    kinds = {name: suggested_kind(name) for name in repeating}
    if subject := next((name for name in repeating if kinds[name] is Kind.SUBJECT), None):
        return subject
    origin = next((name for name in repeating if kinds[name] is Kind.SAMPLE), None)
    for name in (x for x in repeating if kinds[x] is None and x not in modelled):
        # A donor whose cells are in several lanes makes those lanes depend on each other.
        if origin is None or table.groupby(name)[origin].nunique().max() > 1:
            _question_if_subject(sheet, name, tested, modelled, origin, log)
    if origin is None and len(table) > MOST_BARCODED and are_barcodes(table.index):
        raise _not_replicates(sheet)
    return origin


def _not_replicates(sheet: Sheet) -> EnrichbenchError:
    return sheet.error(
        "the samples look like single cells, which are not replicates; name the column with each "
        f"cell's donor or sample in --subject (it has {listing(sheet.table.columns, 8) or 'none'})"
    )


def _question_if_subject(
    sheet: Sheet,
    name: str,
    tested: Collection[str],
    modelled: Collection[str],
    origin: str | None,
    log: ImportLog,
) -> None:
    """Stop if ignoring the column could give false discoveries. If it costs only power, say so.

    The first holds if its values are nested in the groups: most samples share their value with
    others of their own group only. The second holds if each value has one sample of each group.
    """
    table = sheet.table[~sheet.table[name].str.lower().isin(MISSING)]
    cells = table[name]
    if cells.str.fullmatch(r"-?\d*[.,]\d+").any():
        return
    for column in tested:
        groups_of_value = table.groupby(name)[column].nunique()
        sizes = cells.value_counts()
        in_one_group = sizes[(groups_of_value == 1) & (sizes > 1)]
        unshared = table[cells.isin(groups_of_value.index[groups_of_value == 1])]
        groups_with_several = unshared.groupby(column)[name].nunique() > 1
        is_nested = in_one_group.sum() > 2 / 3 * len(sheet) and groups_with_several.sum() > 1
        if is_nested and not _combines_columns(table, name, column, modelled):
            raise AmbiguousSheet(
                f"{sheet.source}: samples share their {name} ({listing(cells.unique(), 4)}), each "
                f"of which has only one {column}. If that is their donor, animal or culture, they "
                f"are not independent: give --subject {typed_name(name)} (and otherwise "
                f"--subject {typed_name(origin or NO_SUBJECT)})"
            )
        groups = table[column].nunique()
        is_paired = (sizes == groups).all() and (groups_of_value == groups).all()
        if is_paired and len(sizes) > 2 and len(modelled) == 1:
            log.notice(
                sheet.source,
                f"each {name} has one sample of each {column}; if they are paired, give "
                f"--subject {typed_name(name)}",
            )


def _combines_columns(
    table: pd.DataFrame, name: str, tested: str, modelled: Collection[str]
) -> bool:
    """Whether a column only joins factors of the study, as `ko_drug` joins genotype and drug."""

    def is_factor(other: str) -> bool:
        if table.groupby(other)[tested].nunique().min() < 2:
            return False
        if other in modelled or suggested_kind(other) is Kind.GROUP:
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


def with_lone_samples(sheet: Sheet, name: str) -> Sheet:
    """The sheet in which each sample that has no subject or pair in this column stands alone."""
    cells = sheet.table[name]
    lacking = cells.str.lower().isin(MISSING)
    require_one_spelling(cells[~lacking].unique(), name, sheet.source)
    table = sheet.table.copy()
    table[name] = cells.mask(lacking, "sample " + cells.index.to_series())
    return replace(sheet, table=table)


def merge_rows(sheet: Sheet, keys: Sequence[str]) -> tuple[Sheet, Ints]:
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
    origins = [name for name in merged.columns if suggested_kind(name) is Kind.SAMPLE]
    naming = next(([x] for x in (*origins, keys[0]) if merged[x].is_unique), keys)
    names = merged[naming].agg(" ".join, axis=1)
    positions = {name: i for i, name in enumerate(names)}
    if len(positions) < len(names):
        raise sheet.error(f"{listing(keys)} join into the same name for different samples")
    return replace(sheet, table=merged.set_axis(list(names)), positions=positions), codes


def summed_cells(
    cells: Cells, sheet: Sheet, subject: str | None, apart: Sequence[str], log: ImportLog
) -> tuple[RawMatrix, Sheet]:
    """The matrix and sheet of each subject's summed cells, or without a subject each sample's.

    Cells that differ in one of the columns `apart` are not summed together.
    """
    others = [name for name in sheet.table.columns if name not in apart]
    units = [x for kind in (Kind.SAMPLE, Kind.SUBJECT) for x in others if suggested_kind(x) is kind]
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
