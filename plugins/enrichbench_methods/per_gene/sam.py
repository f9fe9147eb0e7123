"""SAM's gene score b / (SE + s0), which GSA and SAM-GS both build on (Tusher et al. 2001)."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Collection, Floats, Ints
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.lanes import WIDE
from enrichbench.stats.linear import Regression


def effects_and_errors(regression: Regression, labels: Bools) -> tuple[Floats, Floats]:
    fit = regression.fit(labels)
    error = np.multiply(fit.variance, fit.unscaled, out=fit.variance)
    return fit.effect, np.sqrt(error, out=error)


class PackedSets(NamedTuple):
    """Sets over just the genes that are in one, since s0 may differ from case to case.

    `rows` are those genes' places among the rows that were fitted.
    """

    rows: Ints
    members: sparse.csr_array
    frequency: Floats

    @classmethod
    def of(cls, collection: Collection, fitted: Ints) -> "PackedSets":
        rows = np.flatnonzero(collection.frequency)
        frequency = collection.frequency[rows].astype(float)
        return cls(fitted.searchsorted(rows), collection.members[:, rows], frequency)

    def scores(self, effect: Floats, error: Floats, s0: float) -> Floats:
        """Those rows' scores, with columns of zeros added to fill whole vectors."""
        return _scores(effect, error, s0, self.rows)


@vector_kernel
def _scores(effect: Floats, error: Floats, s0: float, rows: Ints) -> Floats:
    width = effect.shape[1]
    scores = np.empty((len(rows), -(-width // WIDE) * WIDE))
    for i in range(len(rows)):
        row = np.uint64(rows[i])
        for j in range(width):
            scores[i, j] = effect[row, j] / (error[row, j] + s0)
        for j in range(width, scores.shape[1]):
            scores[i, j] = 0
    return scores


def fudge_factor(effect: Floats, error: Floats) -> float:
    """The s0 that makes the spread of the scores depend least on the standard error.

    Genes fall into 100 bins by standard error. Of 0 and the 5%, 10%, ... quantiles of the errors,
    the winner has the least coefficient of variation of the bins' median absolute deviations.
    """
    if not (error > 0).any():
        return 1.0
    smallest = float(error[error > 0].min())
    order = np.argsort(error, kind="stable")
    effect, error = effect[order], error[order]
    quantiles = np.quantile(error, np.linspace(0, 1, 101))
    ends = np.unique(np.searchsorted(error, np.unique(quantiles)[1:], side="right"))
    if len(ends) < 2:
        return smallest
    sizes = np.diff(ends, prepend=0)
    places = np.arange(sizes.max())
    padding = places >= sizes[:, None]
    binned = np.where(padding, 0, (ends - sizes)[:, None] + places)
    effect, error = effect[binned], error[binned]

    candidates = np.concatenate([[0], quantiles[5::5]])
    variation = []
    for s0 in candidates:
        scores = np.where(padding, np.inf, effect / np.maximum(error + s0, 1e-12))
        spread = _medians(np.abs(scores - _medians(scores, sizes)[:, None]), sizes)
        variation.append(spread.std() / spread.mean() if spread.any() else np.inf)
    return float(candidates[np.argmin(variation)]) or smallest


def _medians(rows: Floats, sizes: Ints) -> Floats:
    """Medians of rows that are padded with infinity."""
    ordered, index = np.sort(rows, axis=1), np.arange(len(rows))
    return (ordered[index, (sizes - 1) // 2] + ordered[index, sizes // 2]) / 2
