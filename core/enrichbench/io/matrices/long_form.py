"""Tables in long form, with a row for each gene in each sample."""

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.files import require_size
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.layouts import TableLayout, columns_headed
from enrichbench.io.matrices.raw import Hints, RawMatrix
from enrichbench.io.numbers import read_numbers
from enrichbench.io.roles import column_labels, find_column, its_columns, pasteable
from enrichbench.io.tables import as_text, place, source_of
from enrichbench.model import Ints


def pivoted(
    table: pd.DataFrame,
    gene: int,
    sample: int,
    numeric: list[int],
    layout: TableLayout,
    hints: Hints,
    log: ImportLog,
) -> tuple[RawMatrix, bool]:
    """The matrix, and whether its values are the layout's own quantity.

    `gene` and `sample` are the positions of those columns, and `numeric` of the possible values.
    """
    source, names = source_of(table), list(table.columns)
    genes, samples = as_text(table.iloc[:, gene]), as_text(table.iloc[:, sample])
    # Several assays or protein groups may be of one gene. They are merged later, like probes.
    feature = [*columns_headed(names, layout.feature), gene][0]
    features = as_text(table.iloc[:, feature])
    rows, _ = pd.factorize(features.mask((features == "") | (samples == "")))
    columns, sample_names = pd.factorize(samples.mask(rows < 0))
    named = rows >= 0
    table, genes, samples = table[named], genes[named], samples[named]
    rows, columns = rows[named], columns[named]
    if not len(rows):
        raise EnrichbenchError(f"{source}: no row has both a gene and a sample")
    shape = int(rows.max()) + 1, len(sample_names)
    require_size(source, shape[0] * shape[1], len(table))

    value = _value_column(table, numeric, rows, columns, layout, hints)
    measured = read_numbers(table, [value])[:, 0]
    seen = np.flatnonzero(~np.isnan(measured))
    values = np.full(shape, np.nan)
    values[rows[seen], columns[seen]] = measured[seen]
    # A report by peptide repeats its protein's quantity, which is no conflict.
    conflicts = seen[values[rows[seen], columns[seen]] != measured[seen]]
    kept = np.ones(shape[1], dtype=bool)
    if hints.sheet_cells:
        # Controls are run on every plate under one name, and are not in the sheet.
        kept[columns[conflicts]] = sample_names[columns[conflicts]].isin(hints.sheet_cells)
        conflicts = conflicts[kept[columns[conflicts]]] if kept.any() else conflicts
    labels = column_labels(names)
    if len(conflicts):
        first = conflicts[0]
        raise EnrichbenchError(
            f"{source}, {place(table, table.index[first])}: it is in long form, and "
            f"{genes.iloc[first]} has more than one {labels[value]} in {samples.iloc[first]}; "
            "keep one row for each gene and sample, or name other columns than "
            f"{_option(labels, gene, sample, value)}. {its_columns(names)}"
        )
    if not kept.all():
        text = "left out, as they have several values for a gene and are not in the sheet"
        log.notice(source, f"{text}: {listing(sample_names[~kept])}")
    text = "read in long form, with a row for each gene and sample, as if with"
    log.notice(source, f"{text} {_option(labels, gene, sample, value)}")
    _, first_rows = np.unique(rows, return_index=True)
    raw = RawMatrix(source, list(genes.iloc[first_rows]), list(sample_names[kept]), values[:, kept])
    return raw, value in columns_headed(names, layout.value)


def _option(labels: list[str], gene: int, sample: int, value: int) -> str:
    return pasteable(f"--columns id={labels[gene]},sample={labels[sample]},value={labels[value]}")


def _value_column(
    table: pd.DataFrame,
    numeric: list[int],
    rows: Ints,
    columns: Ints,
    layout: TableLayout,
    hints: Hints,
) -> int:
    """The user's or the layout's column, or else the one that varies with both gene and sample."""
    source, names = source_of(table), list(table.columns)
    if "value" in hints.columns:
        return find_column(names, hints.columns["value"], source)
    if own := columns_headed(names, layout.value):
        return own[0]

    def varies(i: int) -> bool:
        cells = table.iloc[:, i].reset_index(drop=True)
        return all(cells.groupby(codes).nunique().max() > 1 for codes in (rows, columns))

    varying = [i for i in numeric if names[i] and varies(i)]
    if len(varying) == 1:
        return varying[0]
    labels = [column_labels(names)[i] for i in varying]
    cause = f"any of {listing(labels)} could hold" if varying else "no column seems to hold"
    example = pasteable(f"--columns value={labels[0] if labels else 'NAME'}")
    raise EnrichbenchError(
        f"{source}: it is in long form, with a row for each gene and sample, and {cause} the "
        f"measurements; name their column, as in {example}. {its_columns(names)}"
    )
