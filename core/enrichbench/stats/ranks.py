"""Ranks of one vector, and of many columns at once."""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel
from enrichbench.stats.sorting import ROW_BITS, ROW_MASK, sorted_keys

# Well above the rounding error of a t statistic, and well below any gap that means something.
NOISE = 1e-11


def average_ranks(values: Floats) -> Floats:
    """Ranks from 1 of a vector, with ties averaged and NaN last."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[which]


def statistic_ranks(scores: Floats) -> Floats:
    """Ranks from 1 along the last axis, of computed scores of about unit size, such as t.

    Scores that differ only by floating-point noise tie. Data with few decimals have many of those,
    and another processor, or another order of the genes, would rank them another way.
    """
    size = scores.shape[-1]
    ranks = np.empty(scores.shape)
    for row, own in zip(scores.reshape(-1, size), ranks.reshape(-1, size), strict=True):
        order = np.argsort(row)
        ordered = row[order]
        starts = np.flatnonzero(np.append(True, ordered[1:] > ordered[:-1] + NOISE))
        # Most rows have no tie, and are spared the slower averaging.
        if len(starts) == size:
            own[order] = starts + 1
        else:
            counts = np.diff(starts, append=size)
            own[order] = np.repeat(starts + (counts + 1) / 2, counts)
    return ranks


def round_significant(values: Floats, digits: int = 12) -> Floats:
    """The values rounded so that those which differ only by floating-point noise tie."""
    magnitude = np.floor(np.log10(np.maximum(np.abs(values), 1e-2)))
    scale = 10.0 ** (digits - 1 - magnitude)
    return np.round(values * scale) / scale


def column_ranks(scores: Floats) -> Floats:
    """Increasing ranks from 1 within each column, with ties averaged."""
    return np.ascontiguousarray(_tied_ranks(sorted_keys(scores)).T)


@kernel
def _tied_ranks(keys: Ints) -> Floats:
    """Average ranks from `sorted_keys`, which run from the largest score down."""
    columns, rows = keys.shape
    ranks = np.empty((columns, rows))
    for j in range(columns):
        start = 0
        while start < rows:
            stop = start + 1
            while stop < rows and keys[j, stop] >> ROW_BITS == keys[j, start] >> ROW_BITS:
                stop += 1
            for i in range(start, stop):
                ranks[j, keys[j, i] & ROW_MASK] = rows - (start + stop - 1) / 2
            start = stop
    return ranks
