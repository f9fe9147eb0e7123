"""Sums of gene scores over sets."""

import numpy as np
from scipy import sparse

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel
from enrichbench.stats.lanes import NARROW, WIDE, broadcast, load, store


def set_sums(members: sparse.csr_array, scores: Floats) -> Floats:
    """`members @ scores` for genes-by-labellings scores, compiled for this CPU's vector width."""
    return _sums(members.indptr, members.indices, members.data, np.ascontiguousarray(scores))


@kernel
def _sums(starts: Ints, rows: Ints, weights: Floats, scores: Floats) -> Floats:
    number, width = scores.dtype.type, scores.shape[1]
    lanes = WIDE if scores.itemsize == 8 else NARROW
    # Columns are summed two vectors at a time, and those that are left over one by one.
    whole = width - width % (2 * lanes)
    sums = np.empty((len(starts) - 1, width), dtype=scores.dtype)
    for index in range(len(starts) - 1):
        for column in range(0, whole, 2 * lanes):
            left = right = broadcast(number(0))
            for k in range(starts[index], starts[index + 1]):
                weight, at = broadcast(number(weights[k])), np.int64(rows[k]) * width + column
                left = left + weight * load(scores, at)
                right = right + weight * load(scores, at + lanes)
            store(sums, index * width + column, left)
            store(sums, index * width + column + lanes, right)
        for column in range(whole, width):
            total = number(0)
            for k in range(starts[index], starts[index + 1]):
                total += number(weights[k]) * scores[np.uint64(rows[k]), column]
            sums[index, column] = total
    return sums
