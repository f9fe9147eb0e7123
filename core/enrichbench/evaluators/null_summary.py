"""All that evaluators need of a null protocol, gathered in one pass over its blocks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.stats.adjust import benjamini_hochberg

BINS = 20


@dataclass(frozen=True, eq=False)
class NullSummary:
    """One null's counts, by method first. A pooled null has one column in place of datasets."""

    called: Ints  # by datasets by sets
    tested: Ints  # by datasets by sets
    cases: Ints  # by datasets: those with any p-value
    discovering: Ints  # by datasets: those with any q < ALPHA
    histogram: Ints  # by bins
    skewness: Floats  # by sets
    threshold: Floats  # the largest cut that at most ALPHA of the p-values lie below

    @property
    def set_fpr(self) -> Floats:
        return ratio(self.called.sum(axis=1), self.tested.sum(axis=1))


def null_summaries(evidence: Evidence, pooled: bool = True) -> Iterator[tuple[str, NullSummary]]:
    """Each null protocol that ran, with its summary; unless `pooled`, only the suite's own."""
    for each in evidence.of_role("null") if pooled else evidence.nulls():
        if each.name in evidence.protocols:
            yield each.name, evidence.once(null_summary, each.name)


def null_summary(evidence: Evidence, protocol: str) -> NullSummary:
    methods, sets = len(evidence.methods), len(evidence.sets)
    pooled = protocol not in [each.name for each in evidence.nulls()]
    columns = 1 if pooled else len(evidence.datasets)
    called, tested = np.zeros((2, methods, columns, sets), dtype=np.int64)
    cases, discovering = np.zeros((2, methods, columns), dtype=np.int64)
    histogram = np.zeros((methods, BINS), dtype=np.int64)
    skewness, threshold = np.full((methods, sets), np.nan), np.full(methods, np.nan)
    totals = p_value_counts(evidence, protocol)
    for index in np.flatnonzero(totals > 0):
        moments, tail = _Moments(sets), _Tail(int(ALPHA * totals[index]) + 1)
        for dataset, _, p in evidence.blocks(evidence.methods[index], protocol):
            at = index, 0 if pooled else evidence.datasets.get_loc(dataset)
            cases[at] += np.sum(~np.isnan(p).all(axis=1))
            discovering[at] += np.sum(np.any(benjamini_hochberg(p) < ALPHA, axis=1))
            if not pooled:
                tail.add(p)
            if evidence.scoring.missing_as_one:
                p = np.nan_to_num(p, nan=1)
            present = ~np.isnan(p)
            called[at] += np.sum(p < ALPHA, axis=0)
            tested[at] += np.sum(present, axis=0)
            bins = np.minimum((p[present] * BINS).astype(int), BINS - 1)
            histogram[index] += np.bincount(bins, minlength=BINS)
            moments.add(p, present)
        skewness[index], threshold[index] = moments.skewness(), tail.bound
    return NullSummary(called, tested, cases, discovering, histogram, skewness, threshold)


def p_value_counts(evidence: Evidence, protocol: str) -> Floats:
    """How many p-values each method gave under a protocol; NaN if it has no such case."""
    cases = evidence.context["cases"]
    counts = cases[cases["protocol"] == protocol].groupby("method")["tested"].sum()
    return counts.reindex(evidence.methods).to_numpy(dtype=float)


def null_thresholds(evidence: Evidence) -> dict[str, Floats]:
    """Each null's thresholds, as `matched_thresholds` takes them."""
    return {
        each.name: np.where(
            np.isnan(p_value_counts(evidence, each.name)),
            np.inf,
            evidence.once(null_summary, each.name).threshold,
        )
        for each in evidence.nulls()
    }


class _Tail:
    """Tracks as `bound` the `size`-th smallest of the values seen, or NaN if there are fewer."""

    def __init__(self, size: int) -> None:
        self._size, self._values, self.bound = size, np.empty(0), np.nan

    def add(self, p: Floats) -> None:
        self._values = np.concatenate([self._values, p[p < np.fmin(self.bound, np.inf)]])
        if len(self._values) >= self._size:
            self._values = np.partition(self._values, self._size - 1)[: self._size]
            self.bound = self._values[-1]


class _Moments:
    """Each set's sums of powers, about one of its own values so that little cancels."""

    def __init__(self, sets: int) -> None:
        self._origin, self._sums = np.full(sets, np.nan), np.zeros((4, sets))

    def add(self, p: Floats, present: Bools) -> None:
        self._origin = np.where(np.isnan(self._origin), np.fmin.reduce(p), self._origin)
        x = np.where(present, p - self._origin, 0)
        square = x * x
        self._sums += [power.sum(axis=0) for power in (present, x, square, square * x)]

    def skewness(self) -> Floats:
        """Pearson's moment coefficient, with no correction for sample size."""
        mean, second, third = ratio(self._sums[1:], self._sums[0])
        variance = np.maximum(second - mean**2, 0)
        return ratio(third - 3 * mean * second + 2 * mean**3, variance**1.5)
