"""Sorting many columns of scores at once, as packed integers."""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel, vector_kernel

ROW_BITS = 20
ROW_MASK = 2**ROW_BITS - 1
SCORE_STEPS = 2.0**42


def sorted_keys(scores: Floats) -> Ints:
    """Sort each column of genes-by-labellings scores in decreasing order, as labellings by genes.

    A key has the row in its low bits (`key & ROW_MASK`) and the score, to twelve digits, above
    them. Sorting such integers is several times faster than a stable argsort, keeps ties in row
    order, and lets scores tie that differ only by floating-point noise.
    """
    keys = _keys(np.ascontiguousarray(scores))
    keys.sort()
    return keys


@vector_kernel
def largest_magnitudes(scores: Floats) -> Floats:
    """Each column's largest absolute value, kept above zero."""
    largest = np.full(scores.shape[1], 1e-200)
    for row in range(scores.shape[0]):
        for j in range(scores.shape[1]):
            largest[j] = max(largest[j], abs(scores[row, j]))
    return largest


@kernel
def _keys(scores: Floats) -> Ints:
    """The unsorted keys. They are transposed 64 rows at a time, to stay in the CPU's cache."""
    rows, columns = scores.shape
    scale = -SCORE_STEPS / largest_magnitudes(scores)
    keys = np.empty((columns, rows), dtype=np.int64)
    for start in range(0, rows, 64):
        for j in range(columns):
            for row in range(start, min(start + 64, rows)):
                keys[j, row] = (np.int64(np.rint(scores[row, j] * scale[j])) << ROW_BITS) | row
    return keys
