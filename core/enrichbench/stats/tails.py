"""Tail probabilities that several methods share."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from enrichbench.model import Floats, Ints

TERMS_AT_ONCE = 16


def hypergeometric_upper(
    at_least: ArrayLike, population: ArrayLike, successes: ArrayLike, draws: ArrayLike
) -> Floats:
    """P(X >= at_least), for arguments that broadcast.

    SciPy's `hypergeom.sf` gives the same values, but its cost grows with the population, and
    importing it takes longer than most overlap tests do.
    """
    arrays = np.broadcast_arrays(at_least, population, successes, draws)
    k, total, good, n = (np.rint(array, dtype=float).ravel() for array in arrays)
    # The tail is 1 up to the smallest possible count, and 0 beyond the largest.
    tails = np.where(k <= np.maximum(0, n + good - total), 1.0, 0.0)
    between = np.flatnonzero((tails == 0) & (k <= np.minimum(good, n)))
    k, total, good, n = (each[between] for each in (k, total, good, n))
    # Below the mean, the tail is taken as 1 less the upper tail of the number of failures.
    far = k * total > good * n
    falling = _falling_tail(
        np.where(far, k, n - k + 1), total, np.where(far, good, total - good), n
    )
    tails[between] = np.where(far, falling, 1 - falling)
    return tails.reshape(arrays[0].shape)


def _log_choose(n: Floats, k: Floats) -> Floats:
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def _falling_tail(k: Floats, total: Floats, good: Floats, n: Floats) -> Floats:
    """P(X >= k) for k past the mode, where the terms only shrink."""
    first = _log_choose(good, k) + _log_choose(total - good, n - k) - _log_choose(total, n)
    # Each term follows from the one before by a ratio, and is summed relative to the first.
    term, sums, x = np.ones(len(k)), np.ones(len(k)), k
    unfinished: Ints = np.arange(len(k))
    while len(unfinished):
        added = np.zeros(len(unfinished))
        for _ in range(TERMS_AT_ONCE):
            term = term * ((good - x) * (n - x)) / ((x + 1) * (total - good - n + x + 1))
            added, x = added + term, x + 1
        sums[unfinished] += added
        more = term > 1e-17 * sums[unfinished]
        unfinished = unfinished[more]
        term, x, total, good, n = np.array([term, x, total, good, n])[:, more]
    return sums * np.exp(first)
