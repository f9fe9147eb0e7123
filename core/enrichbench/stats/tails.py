"""Tail probabilities that several methods share."""

import math

import numpy as np
from numpy.typing import ArrayLike

from enrichbench.model import Floats, Ints
from enrichbench.stats._kernels.compiled import kernel


def hypergeometric_upper(
    at_least: ArrayLike, population: ArrayLike, successes: ArrayLike, draws: ArrayLike
) -> Floats:
    """P(X >= at_least), for arguments that broadcast.

    SciPy's `hypergeom.sf` gives the same values, but its cost grows with the population, and
    importing it takes a worker longer than most overlap tests do.
    """
    arrays = np.broadcast_arrays(at_least, population, successes, draws)
    flat = [np.rint(array).astype(np.int64).ravel() for array in arrays]
    return _hypergeometric_upper(*flat).reshape(arrays[0].shape)


@kernel
def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


@kernel
def _falling_tail(k: int, population: int, successes: int, draws: int) -> float:
    """P(X >= k) for k past the mode, where the terms only shrink."""
    failures = population - successes
    first = _log_choose(successes, k) + _log_choose(failures, draws - k)
    term = total = 1.0
    for x in range(k, min(successes, draws)):
        term *= (successes - x) / (x + 1) * (draws - x) / (failures - draws + x + 1)
        total += term
        if term < 1e-17 * total:
            break
    return total * math.exp(first - _log_choose(population, draws))


@kernel
def _hypergeometric_upper(at_least: Ints, population: Ints, successes: Ints, draws: Ints) -> Floats:
    tails = np.empty(len(at_least))
    for i in range(len(tails)):
        k, total, good, n = at_least[i], population[i], successes[i], draws[i]
        if k <= max(0, n + good - total):
            tails[i] = 1.0
        elif k > min(good, n):
            tails[i] = 0.0
        elif k * total > good * n:
            tails[i] = _falling_tail(k, total, good, n)
        else:
            tails[i] = 1 - _falling_tail(n - k + 1, total, total - good, n)
    return tails
