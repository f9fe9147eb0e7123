"""From a table to its matrix, whether the samples are columns, rows or a column of names."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.files import beyond_limit
from enrichbench.io.gene_ids.columns import ROW_HEADINGS, gene_column, plain_ids
from enrichbench.io.gene_ids.ids import is_id_heading
from enrichbench.io.gene_ids.lengths import LENGTH_HEADINGS
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.layouts import TableLayout, columns_headed, layout_of
from enrichbench.io.matrices.long_form import pivoted
from enrichbench.io.matrices.raw import MAX_GENES, MAX_VALUES, NO_HINTS, Hints, RawMatrix
from enrichbench.io.matrices.sample_columns import (
    Samples,
    layout_quantities,
    layout_quantity,
    matching_pattern,
    named_by_sheet,
    one_quantity,
    quantity_notice,
)
from enrichbench.io.numbers import MISSING, is_number, mostly_numbers, read_numbers
from enrichbench.io.roles import column_labels, find_column, its_columns, require_known_roles
from enrichbench.io.sample_names import shared_names
from enrichbench.io.tables import as_text, heading, source_of

ROLES = ("id", "sample", "value")
# With fewer of the sheet's names, a match may be chance.
FEWEST_SAMPLES = 4
CHROMOSOME = {"chr", "chrom", "chromosome", "seqnames"}
POSITION = {"start", "end", "strand", "width"}
ANNOTATION = {*LENGTH_HEADINGS, "description", *CHROMOSOME}


def matrix_of_table(table: pd.DataFrame, log: ImportLog, hints: Hints = NO_HINTS) -> RawMatrix:
    """The matrix in a table from `read_table`, whose columns are numeric or text."""
    source, layout = source_of(table), layout_of(list(table.columns))
    require_known_roles(hints.columns, ROLES, f"{source}, which was read as a matrix")
    if table.empty:
        raise EnrichbenchError(f"{source}: there is a header but no gene")
    if table.size > MAX_VALUES:
        raise beyond_limit(source, f"{MAX_VALUES:,} values")
    table = _without_unwanted(table, layout, log)
    if table.empty:
        raise EnrichbenchError(f"{source}: all its rows are {layout.unwanted_are}")
    numeric = _numeric_columns(table)
    sample = _column_of_sample_names(table, numeric, layout, hints)
    if sample is None and "value" in hints.columns:
        raise EnrichbenchError(
            f"{source}: no column has the samples' names; name it with --columns sample=NAME, "
            "or pick a column for each sample with --sample-columns. "
            f"{its_columns(list(table.columns))}"
        )
    if sample is None:
        raw = _wide(table, numeric, layout, hints, log)
    elif table.iloc[:, sample].is_unique:
        raw = _transposed(table, sample, numeric, log)
    else:
        others = [i for i in _id_candidates(table, numeric, layout) if i != sample]
        gene = _gene_column(table, others, hints)
        values = [i for i in numeric if i not in (gene, sample)]
        raw, is_standard = pivoted(table, gene, sample, values, layout, hints, log)
        raw = _on_scale(raw, layout, log) if is_standard else raw
    if len(raw.genes) > MAX_GENES:
        raise beyond_limit(source, f"{MAX_GENES:,} genes")
    return replace(raw, genes=list(plain_ids(raw.genes, hints.known_genes)))


def _without_unwanted(table: pd.DataFrame, layout: TableLayout, log: ImportLog) -> pd.DataFrame:
    """The table without the rows that its program flags, or its words for a missing value."""
    unwanted, flagging = np.zeros(len(table), dtype=bool), []
    for i, name in enumerate(table.columns if layout.unwanted else ()):
        if pattern := layout.unwanted.get(heading(name)):
            flagged = as_text(table.iloc[:, i]).str.count(pattern).to_numpy() > 0
            if (flagged & ~unwanted).any():
                flagging.append(name)
            unwanted |= flagged
    if unwanted.any():
        text = f"{counted(int(unwanted.sum()), 'row')} left out as {layout.unwanted_are}"
        log.notice(source_of(table), f"{text} (by {listing(flagging)})")
        table = table[~unwanted]
    return table.mask(table.isin(layout.missing), "") if layout.missing else table


def _numeric_columns(table: pd.DataFrame) -> list[int]:
    """The columns that are numbers but for stray words, or that have nothing at all."""

    def holds_values(column: pd.Series) -> bool:
        given = [cell for cell in column.unique()[:200] if cell.lower() not in MISSING]
        return not given or mostly_numbers(given)

    kinds = [dtype.kind for dtype in table.dtypes]
    return [i for i, kind in enumerate(kinds) if kind in "iuf" or holds_values(table.iloc[:, i])]


def _id_candidates(table: pd.DataFrame, numeric: list[int], layout: TableLayout) -> list[int]:
    """The columns that may name genes or samples, without a look at each column of values."""
    names = list(table.columns)
    headed = [i for i, name in enumerate(names) if is_id_heading(name) or "gene" in name.lower()]
    if known := columns_headed(names, layout.genes):
        return [*known, *(i for i in headed if i not in known and i not in numeric)]
    texts = set(range(len(names))).difference(numeric)
    # In a table with a column for each gene, every column may be headed like one of ids.
    return sorted({0, *texts, *headed[:50]})


def _gene_column(table: pd.DataFrame, candidates: list[int], hints: Hints) -> int:
    if not candidates and "id" not in hints.columns:
        raise EnrichbenchError(
            f"{source_of(table)}: no gene ids; put them in the first column or the index, or name "
            f"their column with --id-column. {its_columns(list(table.columns))}"
        )
    return gene_column(table, hints.known_genes, hints.columns.get("id"), among=candidates)


def _column_of_sample_names(
    table: pd.DataFrame, numeric: list[int], layout: TableLayout, hints: Hints
) -> int | None:
    """The column that has the samples' names, if these are not the names of columns."""
    names, cells = list(table.columns), list(hints.sheet_cells)
    if "sample" in hints.columns:
        return find_column(names, hints.columns["sample"], source_of(table))
    if hints.sample_columns is not None:
        return None
    own = columns_headed(names, layout.sample)
    if not cells:
        return own[0] if own else None
    if not own and sheet_names_columns(names, cells):
        return None
    texts = set(range(len(names))).difference(numeric)
    headed = [i for i, name in enumerate(names) if heading(name).startswith("sample")]
    # Samples may be numbered. A long table has few columns, so all can be looked at.
    few = numeric if len(numeric) < 10 else []
    numbered = [i for i in few if as_text(table.iloc[:, i].drop_duplicates()).isin(cells).all()]
    found = {}
    for i in dict.fromkeys([*own, *headed[:5], 0, *sorted(texts), *numbered]):
        distinct = list(as_text(table.iloc[:, i].drop_duplicates()))
        # A column of genes is unique and, unlike one of samples, longer than the table is wide.
        if len(distinct) <= max(len(names), len(table) / 2):
            shared = shared_names(distinct, cells)
            if shared >= FEWEST_SAMPLES:
                found[i] = shared
    best = max(found, key=found.__getitem__, default=None)
    return own[0] if own and best is None else best


def sheet_names_columns(names: Sequence[str], sheet_cells: Sequence[str]) -> bool:
    """Whether enough of a table's columns are the samples of the sheet."""
    if len(set(names).intersection(sheet_cells)) >= FEWEST_SAMPLES:
        return True
    groups = named_by_sheet(dict(enumerate(names)), sheet_cells)
    if any(len(group) >= FEWEST_SAMPLES for group in groups.values()):
        return True
    return shared_names(list(names), list(sheet_cells)) >= FEWEST_SAMPLES


def _transposed(table: pd.DataFrame, sample: int, numeric: list[int], log: ImportLog) -> RawMatrix:
    names = list(table.columns)
    columns = [i for i in numeric if i != sample and names[i]]
    log.notice(source_of(table), "its rows are the samples, so it was transposed")
    samples = list(as_text(table.iloc[:, sample]))
    values = read_numbers(table, columns, copy=False).T
    return RawMatrix(source_of(table), [names[i] for i in columns], samples, values)


def _wide(
    table: pd.DataFrame, numeric: list[int], layout: TableLayout, hints: Hints, log: ImportLog
) -> RawMatrix:
    """The matrix of a table that has a row for each gene and a column for each sample."""
    source, names = source_of(table), list(table.columns)
    groups = named_by_sheet({i: names[i] for i in numeric}, hints.sheet_cells)
    listed = {i for group in groups.values() for i in group}
    candidates = _id_candidates(table, numeric, layout)
    # Row names come before a header that happens to be in the sheet too, such as `id`.
    candidates = [i for i in candidates if i not in listed or is_id_heading(names[i])]
    gene = _gene_column(table, candidates, hints)
    measured = _measurements(table, [i for i in numeric if i != gene], listed, layout)
    quantity = layout_quantity(layout, measured, hints.sheet_cells)

    if hints.sample_columns is not None:
        picked = matching_pattern(names, hints.sample_columns, source)
        samples = {i: name for i, name in picked.items() if i != gene and i in numeric}
        quantity = layout_quantity(layout, samples, hints.sheet_cells)
        is_standard = bool(quantity) or not layout.quantities
        if quantity and quantity[1].keys() == samples.keys():
            samples = quantity[1]
    elif quantity and not ("*" in groups and groups["*"].keys().isdisjoint(quantity[1])):
        samples, is_standard = quantity[1], True
        choices = list(layout_quantities(layout, measured))
        log.notice(source, f"read as a {layout.name}: {quantity_notice(quantity[0], choices)}")
    else:
        samples = one_quantity(measured, groups, hints.sheet_cells, source, log)
        is_standard = not layout.quantities
    if not samples:
        raise EnrichbenchError(
            f"{source}: no column of numbers beside the gene ids. {its_columns(names)}"
        )
    if others := [name for i, name in enumerate(names) if name and i != gene and i not in samples]:
        log.notice(
            source,
            f"gene ids are from column {column_labels(names)[gene]}; these columns are annotation, "
            f"not samples: {listing(others, 8)}",
        )
    genes = as_text(table.iloc[:, gene])
    values = read_numbers(table, list(samples), copy=False)
    raw = RawMatrix(source, genes.tolist(), list(samples.values()), values)
    if length := columns_headed(names, LENGTH_HEADINGS):
        lengths = table.iloc[:, [gene, min(length)]].set_axis(["gene", "length"], axis=1)
        raw = replace(raw, lengths=lengths)
    return _on_scale(raw, layout, log) if is_standard else raw


def _measurements(
    table: pd.DataFrame, numeric: list[int], listed: set[int], layout: TableLayout
) -> Samples:
    """The numeric columns that could be samples. Those `listed` in the sheet always can."""
    names, kinds = list(table.columns), [dtype.kind for dtype in table.dtypes]
    headings = [heading(name) for name in names]
    starts_filled = table.head(1).notna().to_numpy()[0]
    annotation = {*ANNOTATION, *layout.annotation}
    if CHROMOSOME.intersection(headings):
        annotation |= POSITION

    def is_measurement(i: int) -> bool:
        if not names[i] or headings[i] in annotation or is_id_heading(names[i]):
            return False
        if i == 0 and headings[i] in ROW_HEADINGS:
            return False
        if kinds[i] in "iuf":
            return bool(starts_filled[i] or table.iloc[:, i].notna().any())
        given = [cell for cell in table.iloc[:, i].unique() if cell.lower() not in MISSING]
        # A stray word is a fault in a sample, but not in a column that the sheet passes over.
        return bool(given) and (not listed or all(map(is_number, given)))

    return {i: names[i] for i in numeric if i in listed or is_measurement(i)}


def _on_scale(raw: RawMatrix, layout: TableLayout, log: ImportLog) -> RawMatrix:
    """The matrix with what its program's layout says about its values."""
    if layout.scale != "intensity":
        return replace(raw, scale=layout.scale)
    if (undetected := raw.values == 0).any():
        log.notice(raw.source, "the values are intensities, so their zeros are taken as missing")
        raw = replace(raw, values=np.where(undetected, np.nan, raw.values))
    return replace(raw, intensities=True)
