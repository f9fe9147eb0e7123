"""Strata of like genes, and shuffles that keep each gene within its own."""

import numpy as np

from enrichbench.base.draws import random_state
from enrichbench.model import Floats, Ints


def equal_strata(values: Floats, count: int) -> Ints:
    """Each value's stratum, from 0 for the lowest; the strata's sizes differ by at most one."""
    order = np.argsort(values)
    # Neighbouring ids are often one gene family, so ties are broken at random, not by position.
    if not np.all(np.diff(values[order]) > 0):
        order = np.lexsort([random_state(0).random(len(values)), values])
    strata = np.empty(len(values), dtype=np.int64)
    strata[order] = np.arange(len(values)) * max(count, 1) // len(values)
    return strata


def shuffle_within(strata: Ints, rng: np.random.Generator | np.random.RandomState) -> Ints:
    """A random permutation that maps each stratum to itself."""
    moved = np.empty(len(strata), dtype=np.int64)
    moved[np.argsort(strata, kind="stable")] = np.lexsort([rng.random(len(strata)), strata])
    return moved
