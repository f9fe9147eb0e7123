"""From a file's matrix to one row for each gene, on a known scale."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.ids import sorted_ids, tie_order, usable_ids
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import GivenScale, RawMatrix
from enrichbench.io.numbers import LARGEST_LOG2
from enrichbench.model import Bools, Floats, Ids, Ints, Scale
from enrichbench.model.arrays import group_positions

# Gives each row's final id, or '' to leave the row out, and logs what it changed.
Rename = Callable[[Ids, ImportLog], Ids]
SLICE_VALUES = 2**21
# Fewer equal rows than this cannot fill a set, so their order does not matter.
SMALLEST_TIE = 5
# Counts with zeros have small numbers too. A mass spectrometer reports 0 or many thousands.
FAINTEST_INTENSITY = 1000
# Subtracting a background takes intensities below zero by at most this share of the largest.
DEEPEST_BACKGROUND = 0.5


class RowFacts(NamedTuple):
    """What each row's finite values are like. `faintest` is the least that is above zero."""

    least: Floats
    most: Floats
    faintest: Floats
    is_whole: Bools
    has_gaps: Bools


def gene_values(
    raw: RawMatrix,
    columns: Ints,
    declared: GivenScale | None,
    rename: Rename,
    log: ImportLog,
    keep_gaps: bool = False,
) -> tuple[Ids, Floats, Scale]:
    """The sorted genes, their values in the samples `columns`, and the scale of those values.

    `declared` is the scale that the user gave. If `keep_gaps`, a missing log value is NaN.
    Otherwise, and always in counts, a gene with a missing value is dropped.
    """
    source = raw.source
    # A row is dropped by blanking its id, so that the matrix is copied only once, at the end.
    genes = usable_ids(raw.genes, source, log)
    facts = _row_facts(raw.values, columns)
    _drop(genes, np.isnan(facts.most), "not measured in any sample", source, log)
    kept = genes != ""
    least, most = facts.least[kept].min(), facts.most[kept].max()
    has_undetected = least == 0 and np.fmin.reduce(facts.faintest[kept]) >= FAINTEST_INTENSITY

    scale: GivenScale
    if declared is None and raw.scale is not None:
        scale = raw.scale
    elif declared is None and (raw.intensities or has_undetected):
        scale = "log2" if most <= LARGEST_LOG2 else "linear"
    else:
        scale = fitting_scale(least, most, bool(facts.is_whole[kept].all()), declared, source)

    _drop(genes, (facts.most == 0) & (facts.least == 0), "zero in every sample", source, log)
    if scale != "counts" and len(columns) > 2:
        # A zero may have been logged with any offset, or raised to a floor.
        is_flat = (facts.least == facts.most) & ~facts.has_gaps
        _drop(genes, is_flat, "the same in every sample", source, log)
    zero_is_missing = scale == "linear" and has_undetected
    if zero_is_missing:
        log.notice(source, "the values are intensities, so their zeros are taken as missing")
    if scale == "counts" or not keep_gaps:
        has_gaps = (genes != "") & (facts.has_gaps | (zero_is_missing & (facts.least == 0)))
        _refuse_mostly_gaps(raw, columns, has_gaps)
        advice = "Impute values to keep them"
        _drop(genes, has_gaps, "missing or infinite values", source, log, advice)

    genes, values = _merged(raw, rename(genes, log), columns, scale, zero_is_missing, log)
    if len(genes) < 2:
        raise EnrichbenchError(f"{source}: fewer than two measured genes")
    if len(empty := columns[~np.any(np.abs(values) > 0, axis=0)]):
        what = "no counts at all" if scale == "counts" else "nothing but zeros or missing values"
        names = listing(raw.samples[i] for i in empty)
        raise EnrichbenchError(f"{source}: {what} in {names}; leave such a sample out")
    reason = (
        "as declared" if declared else "by the layout" if raw.scale else "judged from the values"
    )
    log.facts["scale"] = f"{'log2(value + 1)' if scale == 'linear' else scale}, {reason}"
    if scale == "linear":
        log.notice(source, "the values are not logs, so log2(value + 1) was taken")
        if least < 0:
            log.notice(source, f"values below zero, down to {least:g}, were raised to zero first")
    return _without_order_in_ties(genes, values), values, "counts" if scale == "counts" else "log2"


def _drop(
    genes: Ids, rows: Bools, reason: str, source: str, log: ImportLog, advice: str = ""
) -> None:
    """Blank the ids of these rows, and refuse to go on with fewer than two genes."""
    rows = rows & (genes != "")
    log.drop(source, genes[rows], reason, advice)
    genes[rows] = ""
    if np.sum(genes != "") < 2:
        causes = listing(f"{count:,}: {cause}" for cause, count in log.dropped.items())
        raise EnrichbenchError(
            f"{source}: fewer than two measured genes" + (f" ({causes})" if causes else "")
        )


def _refuse_mostly_gaps(raw: RawMatrix, columns: Ints, has_gaps: Bools) -> None:
    if 2 * has_gaps.sum() > len(has_gaps):
        missing = (~np.isfinite(raw.values[:, columns])).sum(axis=0)
        raise EnrichbenchError(
            f"{raw.source}: {has_gaps.sum()} of {len(has_gaps)} genes have missing values, most "
            f"often in {raw.samples[columns[missing.argmax()]]}; impute them, or leave that "
            "sample out"
        )


def _row_facts(values: Floats, columns: Ints) -> RowFacts:
    """The facts of all rows, found a slice at a time to save memory."""

    def facts_of(part: Floats) -> RowFacts:
        part[gaps := ~np.isfinite(part)] = np.nan
        return RowFacts(
            np.fmin.reduce(part, axis=1),
            np.fmax.reduce(part, axis=1),
            np.fmin.reduce(np.where(part > 0, part, np.nan), axis=1),
            np.sum(np.abs(part - np.rint(part)) > 0, axis=1) == 0,
            gaps.sum(axis=1) > 0,
        )

    step = max(1, SLICE_VALUES // len(columns))
    parts = (facts_of(values[i : i + step, columns]) for i in range(0, max(len(values), 1), step))
    return RowFacts(*map(np.concatenate, zip(*parts, strict=True)))


def combined(values: Floats, scale: GivenScale, axis: int) -> Floats:
    """The sum of counts, or the mean of the log values that are there."""
    if scale == "counts":
        return values.sum(axis=axis)
    seen = np.sum(~np.isnan(values), axis=axis)
    return np.nansum(values, axis=axis) / np.where(seen > 0, seen, np.nan)


def fitting_scale(
    least: float, most: float, whole: bool, declared: GivenScale | None, source: str
) -> GivenScale:
    """The scale that the values are on, which must fit the declared one."""
    small = max(most, -least) <= LARGEST_LOG2
    span = f"{source}: values from {least:g} to {most:g}"
    if declared in ("counts", "linear"):
        if small and (least < 0 or (declared == "counts" and not whole)):
            kind = "counts" if declared == "counts" else "linear ones"
            raise EnrichbenchError(
                f"{span} look like log values, not {kind}; set the scale to log2"
            )
        if least < -DEEPEST_BACKGROUND * most:
            raise EnrichbenchError(
                f"{span} go too far below zero for counts or intensities, and are too large for "
                "log2 values; give the values as they were before they were centred or corrected"
            )
        if least < 0 and declared == "counts":
            raise EnrichbenchError(
                f"{span} go below zero, as counts cannot; if they are intensities from which a "
                "background was subtracted, set the scale to linear"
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
        f"{span} are too large for log2 values and are "
        "not whole counts. Take log2 of intensities or TPM (`analyze --scale linear` does), or set "
        "the scale to counts for estimated counts"
    )


def _merged(
    raw: RawMatrix,
    genes: Ids,
    columns: Ints,
    scale: GivenScale,
    zero_is_missing: bool,
    log: ImportLog,
) -> tuple[Ids, Floats]:
    """The distinct genes in order, each with its rows combined, and with linear values logged."""

    def rows_of(rows: Ints) -> Floats:
        values = raw.values[np.ix_(rows, columns)]
        values[np.isinf(values) | (zero_is_missing & (values == 0))] = np.nan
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
        values[i] = combined(np.sort(rows_of(rows[starts[i] :][: sizes[i]]), axis=0), scale, 0)
    if len(repeated):
        rule = "counts were summed" if scale == "counts" else "log values were averaged"
        log.dropped["merged with another row of the gene"] += len(rows) - len(distinct)
        log.notice(
            raw.source,
            f"{counted(len(repeated), 'repeated gene id')}, whose {rule}: "
            f"{listing(distinct[repeated])}",
        )
    return distinct, values


def _without_order_in_ties(genes: Ids, values: Floats) -> Ids:
    """The genes, scrambled among equal rows, as methods break ties by the order of rows."""
    # A cheap key finds the few rows that may be equal, and only those are compared whole.
    keys = np.nan_to_num(values[:, 0] + np.pi * values[:, -1])
    _, kinds, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    tied, genes = np.flatnonzero(sizes[kinds] >= SMALLEST_TIE), genes.copy()
    for alike in group_positions([values[row].tobytes() for row in tied]):
        if len(alike) >= SMALLEST_TIE:
            genes[tied[alike]] = genes[tied[alike]][tie_order(genes[tied[alike]])]
    return genes
