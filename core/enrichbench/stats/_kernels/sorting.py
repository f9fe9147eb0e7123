"""Sorting many columns of scores at once, as packed integers."""

import timeit
from collections.abc import Callable
from functools import cache

import numpy as np

from enrichbench.base.clock import work_clock
from enrichbench.model import Bools, Floats, Ints
from enrichbench.stats._kernels.compiled import kernel, vector_kernel

ROW_BITS = 20
ROW_MASK = 2**ROW_BITS - 1
SCORE_STEPS = 2.0**42
BUCKETS_PER_KEY = 4
MOVES_PER_KEY = 8


def sorted_keys(scores: Floats) -> Ints:
    """Each column of genes-by-labellings scores in decreasing order; labellings by genes.

    A key has the row in its low bits (`key & ROW_MASK`) and the score, to twelve digits, above
    them. Sorting such integers is several times faster than a stable argsort, keeps ties in row
    order, and lets scores tie that differ only by floating-point noise.
    """
    keys = _keys(np.ascontiguousarray(scores))
    # One column is not worth the choice.
    (_faster_sort() if len(keys) > 1 else np.ndarray.sort)(keys)
    return keys


def _sort_by_hand(keys: Ints) -> None:
    for column in np.flatnonzero(~_sort_by_buckets(keys)):
        keys[column].sort()


@cache
def _faster_sort() -> Callable[[Ints], None]:
    """NumPy's vector sort wins on AMD's Zen 5, and takes six times as long on Zen 4."""

    def seconds(sort: Callable[[Ints], None]) -> float:
        return min(timeit.repeat(lambda: sort(keys.copy()), number=1, repeat=4))

    with work_clock.paused():
        keys = _keys(np.random.default_rng(0).normal(size=(15_000, 8)))
        return (
            _sort_by_hand if seconds(_sort_by_hand) < seconds(np.ndarray.sort) else np.ndarray.sort
        )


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
    rows, columns = scores.shape
    scale = -SCORE_STEPS / largest_magnitudes(scores)
    keys = np.empty((columns, rows), dtype=np.int64)
    for start in range(0, rows, 64):
        for j in range(columns):
            for row in range(start, min(start + 64, rows)):
                keys[j, row] = (np.int64(np.rint(scores[row, j] * scale[j])) << ROW_BITS) | row
    return keys


@vector_kernel
def _find_buckets(keys: Ints, buckets: Ints, count: int) -> None:
    """Squash the scores so that a bell with any tails fills the buckets about evenly."""
    spread = 1.0
    for i in range(len(keys)):
        spread += abs(np.int32(keys[i] >> 32))
    typical, half = np.float32(1.5 * spread / len(keys)), np.float32(count / 2 - 1)
    for i in range(len(keys)):
        x = np.float32(np.int32(keys[i] >> 32))
        buckets[i] = np.int32(half + half * x / (abs(x) + typical))


@kernel
def _sort_by_buckets(keys: Ints) -> Bools:
    """Sort each row in linear time, and say which are done. Tight clusters are given up on."""
    rows, length = keys.shape
    done = np.ones(rows, dtype=np.bool_)
    starts = np.empty(BUCKETS_PER_KEY * length + 2, dtype=np.uint32)
    buckets, places = np.empty(length, dtype=np.uint32), np.empty(length, dtype=np.uint32)
    dealt, one = np.empty(length, dtype=np.int64), np.uint64(1)
    for row in range(rows if length else 0):
        own = keys[row]
        _find_buckets(own, buckets, len(starts))
        starts[:] = 0
        for i in range(length):
            places[i] = starts[buckets[i]]
            starts[buckets[i]] += 1
        before = np.uint32(0)
        for bucket in range(len(starts)):
            starts[bucket], before = before, np.uint32(before + starts[bucket])
        for i in range(length):
            dealt[np.uint64(starts[buckets[i]] + places[i])] = own[i]
        # An insertion sort. Its first move needs no branch, and few keys need a second.
        moves, largest = MOVES_PER_KEY * length, dealt[0]
        for i in range(1, length):
            key, largest = min(largest, dealt[i]), max(largest, dealt[i])
            at = np.uint64(i - 1)
            while at and own[at - one] > key and moves:
                own[at] = own[at - one]
                at -= one
                moves -= 1
            own[at] = key
        own[length - 1], done[row] = largest, moves > 0
    return done
