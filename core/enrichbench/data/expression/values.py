"""From a file's matrix to one finite row for each gene, on a known scale."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.data.account import Account
from enrichbench.data.expression.raw import RawMatrix
from enrichbench.data.genes.ids import sorted_ids, usable_ids
from enrichbench.data.text.numbers import LARGEST_LOG2
from enrichbench.model import Bools, Floats, Ids, Ints, Scale

GivenScale = Literal["log2", "counts", "linear"]
# Gives each row's final id, or '' to leave it out, and accounts for the difference.
Rename = Callable[[Ids], Ids]
SLICE_VALUES = 2**21


class RowFacts(NamedTuple):
    least: Floats
    most: Floats
    whole: Bools


def gene_values(
    raw: RawMatrix, columns: Ints, declared: GivenScale | None, rename: Rename, account: Account
) -> tuple[Ids, Floats, Scale]:
    """The sorted genes and their values in `columns`. The matrix is copied once."""
    source = raw.source
    genes = usable_ids(raw.genes, source, account)
    least, most, whole = _row_facts(raw.values, columns)
    gaps = (genes != "") & ~(np.isfinite(least) & np.isfinite(most))
    if 2 * gaps.sum() > len(genes):
        missing = (~np.isfinite(raw.values[:, columns])).sum(axis=0)
        raise EnrichbenchError(
            f"{source}: {gaps.sum()} of {len(genes)} genes have missing values, most often in "
            f"{raw.samples[columns[missing.argmax()]]}; impute them, or leave that sample out"
        )
    account.drop(source, genes[gaps], "missing or infinite values", "Impute values to keep them")
    genes[gaps] = ""
    if (kept := genes != "").sum() < 2:
        raise EnrichbenchError(f"{source}: fewer than two measured genes")
    if raw.intensities and declared is None:
        scale: GivenScale = "log2" if most[kept].max() <= LARGEST_LOG2 else "linear"
    else:
        scale = fitting_scale(
            least[kept].min(), most[kept].max(), bool(whole[kept].all()), declared, source
        )
    if scale != "log2":
        silent = kept & (most == 0) & (least == 0)
        account.drop(source, genes[silent], "zero in every sample")
        genes[silent] = ""
    genes, values = _merged(raw, rename(genes), columns, scale, account)
    if len(genes) < 2:
        raise EnrichbenchError(f"{source}: fewer than two measured genes")
    if scale == "counts" and len(empty := columns[~values.any(axis=0)]):
        names = listing(raw.samples[i] for i in empty)
        raise EnrichbenchError(f"{source}: no counts at all in {names}")
    told = "as declared" if declared else "judged from the values"
    account.facts["scale"] = f"{'log2(value + 1)' if scale == 'linear' else scale}, {told}"
    if scale == "linear":
        account.notice(source, "the values are not logs, so log2(value + 1) was taken")
    return genes, values, "counts" if scale == "counts" else "log2"


def _row_facts(values: Floats, columns: Ints) -> RowFacts:
    step = max(1, SLICE_VALUES // len(columns))
    parts = (values[i : i + step, columns] for i in range(0, max(len(values), 1), step))
    facts = [(x.min(axis=1), x.max(axis=1), (x == np.rint(x)).all(axis=1)) for x in parts]
    return RowFacts(*map(np.concatenate, zip(*facts, strict=True)))


def fitting_scale(
    least: float, most: float, whole: bool, declared: GivenScale | None, source: str
) -> GivenScale:
    """The scale that the values are on, which must fit the declared one."""
    small = max(most, -least) <= LARGEST_LOG2
    if declared in ("counts", "linear"):
        if least < 0 or (declared == "counts" and small and not whole):
            raise EnrichbenchError(
                f"{source}: values from {least:g} to {most:g} look like log values, not "
                f"{'counts' if declared == 'counts' else 'linear ones'}; set the scale to log2"
            )
        return declared
    if whole and least >= 0 and declared is None:
        return "counts"
    if small:
        return "log2"
    if whole and least >= 0:
        raise EnrichbenchError(
            f"{source}: whole numbers up to {most:.0f} look like raw counts, not log values; "
            "set the scale to counts"
        )
    raise EnrichbenchError(
        f"{source}: values from {least:g} to {most:g} are too large for log2 values and are "
        "not whole counts. Take log2 of intensities or TPM (`analyze --scale linear` does), or set "
        "the scale to counts for estimated counts"
    )


def _merged(
    raw: RawMatrix, genes: Ids, columns: Ints, scale: GivenScale, account: Account
) -> tuple[Ids, Floats]:
    def rows_of(rows: Ints) -> Floats:
        values = raw.values[np.ix_(rows, columns)]
        if scale == "linear":
            # Background correction leaves some intensities below zero.
            np.log2(np.maximum(values, 0, out=values) + 1, out=values)
        return values

    rows = np.flatnonzero(genes != "")
    distinct = sorted_ids(genes[rows])
    places = pd.Index(distinct, dtype=object).get_indexer(pd.Index(genes[rows], dtype=object))
    order = np.argsort(places, kind="stable")
    rows, sizes = rows[order], np.bincount(places, minlength=len(distinct))
    starts = np.cumsum(sizes) - sizes
    values = np.ascontiguousarray(rows_of(rows[starts]))
    repeated = np.flatnonzero(sizes > 1)
    for i in repeated:
        # Sorted, so that rounding does not depend on the order of the rows.
        total = np.sort(rows_of(rows[starts[i] : starts[i] + sizes[i]]), axis=0).sum(axis=0)
        values[i] = total if scale == "counts" else total / sizes[i]
    if len(repeated):
        rule = "counts were summed" if scale == "counts" else "log values were averaged"
        account.dropped["merged with another row of the gene"] += len(rows) - len(distinct)
        account.notice(
            raw.source,
            f"{counted(len(repeated), 'repeated gene id')}, whose {rule}: "
            f"{listing(distinct[repeated])}",
        )
    return distinct, values
