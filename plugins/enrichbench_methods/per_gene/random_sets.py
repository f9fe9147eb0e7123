"""Enrichment scores of random gene sets on one ranking.

`weights` are the magnitudes of the gene scores in rank order, and a set is a choice of positions.
The null changes smoothly with a set's size, so it is sampled only at sizes of a fixed ladder, and
interpolated between them. Every random stream is tied to a draw or a rung, so no result depends
on which sizes are asked for.
"""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel, random_below, random_state

RUNGS_AN_OCTAVE = 6
# A de Bruijn sequence, whose product with a power of 2 tells the exponent.
SEQUENCE = 0x03F79D71B4CB0A89
EXPONENTS = np.argsort([(SEQUENCE << bit) % 2**64 >> 58 for bit in range(64)])


def rungs_around(sizes: Ints, genes: int, per_octave: float) -> tuple[Ints, Ints, Floats]:
    """The rungs at or below and at or above each size, and its share of the way between them.

    The ladder is laid from both ends, as a set of nearly all genes is like a small one reversed.
    """
    half = np.rint(2 ** np.arange(0, np.log2(genes / 2) + 1e-9, 1 / per_octave)).astype(np.int64)
    ladder = np.unique([*half, genes // 2, *(genes - half)])
    below = ladder[np.searchsorted(ladder, sizes, side="right") - 1]
    above = ladder[np.searchsorted(ladder, sizes)]
    low, own, high = (np.log(each / (genes - each)) for each in (below, sizes, above))
    return below, above, (own - low) / np.maximum(high - low, 1e-12)


@kernel
def holds(marks: Ints, gene: int) -> bool:
    """Whether a gene's bit is set in a row of 64-bit words."""
    return bool((marks[np.uint64(gene >> 6)] >> np.uint64(gene & 63)) & np.uint64(1))


@kernel
def flip(marks: Ints, gene: int) -> None:
    marks[np.uint64(gene >> 6)] ^= np.uint64(1) << np.uint64(gene & 63)


@kernel
def list_marked(marks: Ints, positions: Ints) -> None:
    """Write the marked genes in order."""
    count = np.uint64(0)
    for index in range(len(marks)):
        word = marks[index]
        while word:
            lowest = word & (~word + np.uint64(1))
            positions[count] = (
                64 * index + EXPONENTS[(lowest * np.uint64(SEQUENCE)) >> np.uint64(58)]
            )
            count += np.uint64(1)
            word ^= lowest


@kernel
def random_set_scores(weights: Floats, sizes: Ints, draws: int, seed: int) -> Floats:
    """Sizes-by-draws scores, for increasing `sizes`. A draw's smaller sets lie in its larger."""
    genes, largest = len(weights), sizes[-1]
    scores, totals = np.empty((len(sizes), draws)), np.zeros(largest + 1)
    marks, turn_at = np.zeros(genes // 64 + 1, dtype=np.uint64), np.empty(genes, dtype=np.int32)
    positions, turns = np.empty(largest, dtype=np.int32), np.empty(largest, dtype=np.int32)
    held = np.empty(largest)
    for draw in range(draws):
        state, turn = random_state(seed, draw), 0
        marks[:] = 0
        while turn < largest:
            gene = random_below(state, genes)
            if not holds(marks, gene):
                flip(marks, gene)
                turn_at[gene], totals[turn + 1] = turn, totals[turn] + weights[gene] + 1e-100
                turn += 1
        list_marked(marks, positions)
        for i in range(largest):
            turns[i], held[i] = turn_at[positions[i]], weights[positions[i]] + 1e-100
        count = largest
        for index in range(len(sizes) - 1, -1, -1):
            size, kept = sizes[index], np.uint64(0)
            for i in range(count):
                stays = turns[i] < size
                positions[kept], turns[kept], held[kept] = positions[i], turns[i], held[i]
                kept += np.uint64(stays)
            gain, loss = 1 / totals[size], 1 / (genes - size)
            count, climbed, highest, lowest = size, 0.0, 0.0, 0.0
            for i in range(size):
                fallen = (positions[i] - i) * loss
                lowest = min(lowest, climbed - fallen)
                climbed += held[i] * gain
                highest = max(highest, climbed - fallen)
            scores[index, draw] = highest if highest > -lowest else lowest
    return scores
