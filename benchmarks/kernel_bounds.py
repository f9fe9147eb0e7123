"""The three costliest kernels against what the processor could do at best.

The bounds assume 256-bit vectors, four vector operations and one vector store a cycle.
"""

import numba
import numpy as np
from common import cpu_seconds, print_table

from enrichbench.data.sets import read_sets
from enrichbench.stats._kernels.compiled import random_state
from enrichbench.stats.sums import set_sums
from enrichbench_methods.per_gene.splitting import GROUPS, Ranking, heights, mix, random_chains
from enrichbench_methods.per_gene.walk import extremes, steps_by_score
from support import REAL

WIDTH = 32
MIX_OPERATIONS = 21


@numba.njit
def _four_cycles_each(count):
    x = 1
    for i in range(count):
        x = (x * x) ^ i
    return x


def best(call, repeats=20):
    return min(cpu_seconds(call) for _ in range(repeats))


def exchanges(size):
    """Of Batcher's merge exchange."""
    top = 1 << max((size - 1).bit_length() - 1, 0)
    count, stride = 0, top
    while stride:
        span, offset, distance = top, 0, stride
        while True:
            count += np.sum(np.arange(size - distance) & stride == offset)
            if span == stride:
                break
            span, offset, distance = span // 2, stride, span - stride
        stride //= 2
    return count


def _rows():
    hertz = 4e8 / best(lambda: _four_cycles_each(100_000_000), 3)
    members = read_sets(REAL.folder / "sets.gmt").over(REAL.dataset().genes)
    scores = np.random.default_rng(0).normal(size=(members.shape[1], WIDTH))

    steps = steps_by_score(scores)
    stores = sum(2 * exchanges(int(size)) + size for size in np.diff(members.indptr)) * WIDTH / 4
    yield "GSEA walks", "vector stores", stores / hertz, best(lambda: extremes(members, steps))

    streaming = best(lambda: scores.max()) * members.nnz / len(scores)
    yield "set sums", "reading from cache", streaming, best(lambda: set_sums(members, scores))

    size, state = 248, random_state(1, 1)
    ranking = Ranking.of(np.abs(np.sort(scores[:, 0])))
    chains, trial = random_chains(ranking, size, state)
    totals = heights(chains, ranking)[2]
    # With a floor below every walk, only repeated genes are refused: five sweeps then suffice.
    cycles = 5 * (size // 8) * GROUPS * size * MIX_OPERATIONS / 4
    mixing = best(lambda: mix(chains, trial, totals, ranking, -1.0, state))
    yield "fgsea's swaps", "vector arithmetic", cycles / hertz, mixing


def report():
    rows = (
        (name, limit, f"{bound * 1e3:.2f}", f"{taken * 1e3:.2f}", f"{bound / taken:.0%}")
        for name, limit, bound, taken in _rows()
    )
    print_table(["kernel", "bound by", "bound, ms", "measured, ms", "of the bound"], rows)
