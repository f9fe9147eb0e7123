"""The weighted running sum of GSEA, for all sets under many rankings at once.

A walk goes down a ranking, gaining a member's share of the set's weight at each member and
losing 1 / (N - m) at every other gene. Its extremes lie next to members, so only their positions
are needed. A *step* is one float with the position in its whole part and half the relative weight
in its fraction; a sorting network then orders a set's steps for all rankings in parallel.
"""

from typing import Annotated

import numpy as np
import pydantic
from scipy import sparse

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel
from enrichbench.stats.lanes import (
    WIDE,
    aligned,
    broadcast,
    floor,
    load,
    maximum,
    minimum,
    pad_columns,
    store,
)
from enrichbench.stats.sorting import ROW_MASK, largest_magnitudes, sorted_keys

Weight = Annotated[float, pydantic.Field(ge=0, le=4)]


def steps_by_score(scores: Floats, power: float = 1) -> Floats:
    """Steps for genes-by-rankings scores: by decreasing score, weighted by |score| ** power."""
    scores = np.ascontiguousarray(scores)
    weights = scores if power == 1 else np.abs(scores) ** power
    return _place(sorted_keys(scores), weights, 0.5 / largest_magnitudes(weights))


def steps_at(positions: Ints, weights: Floats) -> Floats:
    """Steps for genes-by-rankings positions, counted from 0, and non-negative weights."""
    return np.ascontiguousarray(positions + weights / (2 * max(weights.max(), 1e-200)))


def extremes(members: sparse.csr_array, steps: Floats) -> tuple[Floats, Floats]:
    """The highest and lowest point of each set's walk; each sets by rankings."""
    width = steps.shape[1]
    padded = np.ascontiguousarray(pad_columns(steps))
    found = np.zeros((members.shape[0], 2, padded.shape[1]))
    table = aligned((np.diff(members.indptr).max(), WIDE))
    _walk(members.indptr, members.indices, padded, table, found)
    return found[:, 0, :width], found[:, 1, :width]


def enrichment_scores(members: sparse.csr_array, steps: Floats) -> Floats:
    """The extreme that is farther from zero; sets by rankings."""
    highest, lowest = extremes(members, steps)
    return np.where(highest > -lowest, highest, lowest)


@kernel
def _place(keys: Ints, scores: Floats, scale: Floats) -> Floats:
    columns, rows = keys.shape
    positions = np.empty((columns, rows), dtype=np.int32)
    for j in range(columns):
        for position in range(rows):
            positions[j, np.uint64(keys[j, position] & ROW_MASK)] = position
    steps = np.empty((rows, columns))
    for row in range(rows):
        for j in range(columns):
            steps[row, j] = positions[j, row] + abs(scores[row, j]) * scale[j]
    return steps


@kernel
def _sort_lanes(table: Floats, size: int) -> None:
    """Batcher's merge exchange over the first `size` rows."""
    top = 1
    while 2 * top < size:
        top *= 2
    stride = top
    while stride:
        span, offset, distance = top, 0, stride
        while True:
            # The rows whose index has the bit `stride` as `offset` has it, in order.
            i = offset
            while i < size - distance:
                a, b = load(table, i * WIDE), load(table, (i + distance) * WIDE)
                store(table, i * WIDE, minimum(a, b))
                store(table, (i + distance) * WIDE, maximum(a, b))
                i = (((i | stride) + 1) & ~stride) | offset
            if span == stride:
                break
            span, offset, distance = span // 2, stride, span - stride
        stride //= 2


@kernel
def _walk(starts: Ints, rows: Ints, steps: Floats, table: Floats, extremes: Floats) -> None:
    n_genes, width = steps.shape
    zero, one = broadcast(0.0), broadcast(1.0)
    for index in range(len(starts) - 1):
        first, size = starts[index], starts[index + 1] - starts[index]
        if size == 0 or size == n_genes:
            continue
        loss = broadcast(1 / (n_genes - size))
        for column in range(0, width, WIDE):
            # A trace of weight on every member lets a set that weighs nothing climb evenly.
            trace, weight = broadcast(1e-100), broadcast(1e-100 * size)
            for i in range(size):
                step = load(steps, np.int64(rows[first + i]) * width + column)
                store(table, i * WIDE, step)
                weight = weight + (step - floor(step))
            _sort_lanes(table, size)
            gain = one / weight
            high = low = climbed = zero
            for i in range(size):
                step = load(table, i * WIDE)
                fallen = (floor(step) - broadcast(float(i))) * loss
                low = minimum(low, climbed - fallen)
                climbed = climbed + (step - floor(step) + trace) * gain
                high = maximum(high, climbed - fallen)
            store(extremes, 2 * index * width + column, high)
            store(extremes, (2 * index + 1) * width + column, low)
