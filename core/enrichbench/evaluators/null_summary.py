"""All that evaluators need of a null protocol, gathered in one pass over its p-values."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.observed import smallest_p
from enrichbench.evaluators.thresholds import rounded
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.stats.adjust import benjamini_hochberg

BINS = 20


@dataclass(frozen=True, eq=False)
class NullSummary:
    """One null's counts, each by method first. A pooled null counts as a single dataset."""

    called: Ints  # by datasets by sets: the p-values below ALPHA
    tested: Ints  # by datasets by sets: all p-values
    cases: Ints  # by datasets: the cases with any p-value
    discovering: Ints  # by datasets: those with any q < ALPHA
    discovering_targets: Ints  # by datasets: the same, with q computed among the suite's targets
    smallest_p: Floats  # by datasets by cases: among the suite's targets; NaN without a result
    histogram: Ints  # by bins
    skewness: Floats  # by sets

    @property
    def set_fpr(self) -> Floats:
        """Methods by sets: the share of p-values below ALPHA."""
        return ratio(self.called.sum(axis=1), self.tested.sum(axis=1))


def null_summaries(evidence: Evidence) -> Iterator[tuple[str, NullSummary]]:
    """Each null protocol that ran, with its summary."""
    for each in evidence.of_role("null"):
        if each.name in evidence.protocols:
            yield each.name, evidence.once(null_summary, each.name)


def null_summary(evidence: Evidence, protocol: str) -> NullSummary:
    """Read a null's p-values, one method and one dataset at a time."""
    methods, sets = len(evidence.methods), len(evidence.sets)
    pooled = protocol not in [each.name for each in evidence.nulls()]
    datasets = 1 if pooled else len(evidence.datasets)
    called, tested = np.zeros((2, methods, datasets, sets), dtype=np.int64)
    cases, discovering, discovering_targets = np.zeros((3, methods, datasets), dtype=np.int64)
    histogram = np.zeros((methods, BINS), dtype=np.int64)
    skewness = np.full((methods, sets), np.nan)
    smallest = {}
    for index in np.flatnonzero(p_value_counts(evidence, protocol) > 0):
        moments = _Moments(sets)
        for dataset, _, p in evidence.blocks(evidence.methods[index], protocol):
            at = index, 0 if pooled else evidence.datasets.get_loc(dataset)
            answered = p[~np.isnan(p).all(axis=1)]
            cases[at] += len(answered)
            discovering[at] += _cases_with_a_discovery(answered)
            discovering_targets[at] += _cases_with_a_discovery(answered[:, evidence.suite_targets])
            smallest[at] = rounded(smallest_p(answered, evidence.suite_targets))
            if evidence.scoring.missing_as_one:
                p = np.nan_to_num(p, nan=1)
            present = ~np.isnan(p)
            called[at] += np.sum(p < ALPHA, axis=0)
            tested[at] += np.sum(present, axis=0)
            bins = np.minimum((p[present] * BINS).astype(int), BINS - 1)
            histogram[index] += np.bincount(bins, minlength=BINS)
            moments.add(p, present)
        skewness[index] = moments.skewness()
    padded = np.full((methods, datasets, max(map(len, smallest.values()), default=0)), np.nan)
    for at, values in smallest.items():
        padded[at][: len(values)] = values
    return NullSummary(
        called, tested, cases, discovering, discovering_targets, padded, histogram, skewness
    )


def _cases_with_a_discovery(p: Floats) -> int:
    return int(np.any(benjamini_hochberg(p) < ALPHA, axis=1).sum()) if p.size else 0


def p_value_counts(evidence: Evidence, protocol: str) -> Floats:
    """How many p-values each method gave under a protocol; NaN if it has no such case."""
    cases = evidence.context["cases"]
    counts = cases[cases["protocol"] == protocol].groupby("method")["tested"].sum()
    return counts.reindex(evidence.methods).to_numpy(dtype=float)


class _Moments:
    """Each set's sums of powers, taken about one of its own values so that little cancels."""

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
