"""Enrichment scores of random gene sets on one ranking.

`weights` are the magnitudes of the gene scores in rank order, and a set is a choice of positions.
Every random stream is tied to a draw, so no result depends on which sizes are asked for.
"""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.stats._kernels.compiled import kernel, random_state, shuffle_front


@kernel
def random_set_scores(weights: Floats, sizes: Ints, draws: int, seed: int) -> Floats:
    """Sizes-by-draws scores, for increasing `sizes`. A draw's smaller sets lie in its larger."""
    genes, largest = len(weights), sizes[-1]
    scores = np.empty((len(sizes), draws))
    pool, turn_at = np.empty(genes, dtype=np.int32), np.empty(genes, dtype=np.int32)
    positions, turns = np.empty(largest + 1, dtype=np.int32), np.empty(largest, dtype=np.int32)
    held, totals = np.empty(largest), np.zeros(largest + 1)
    for draw in range(draws):
        for i in range(genes):
            pool[i], turn_at[i] = i, -1
        shuffle_front(random_state(seed, draw), pool, largest)
        for turn in range(largest):
            turn_at[pool[turn]] = turn
            totals[turn + 1] = totals[turn] + weights[pool[turn]] + 1e-100
        count = 0
        for i in range(genes):
            positions[np.uint64(count)] = i
            count += turn_at[i] >= 0
        for i in range(largest):
            turns[i], held[i] = turn_at[positions[i]], weights[positions[i]] + 1e-100
        for index in range(len(sizes) - 1, -1, -1):
            size = sizes[index]
            gain, loss = 1 / totals[size], 1 / (genes - size)
            kept, climbed, highest, lowest = np.uint64(0), 0.0, 0.0, 0.0
            for i in range(count):
                if turns[i] < size:
                    position, weight = positions[i], held[i]
                    positions[kept], turns[kept], held[kept] = position, turns[i], weight
                    fallen = (position - np.int64(kept)) * loss
                    lowest = min(lowest, climbed - fallen)
                    climbed += weight * gain
                    highest = max(highest, climbed - fallen)
                    kept += np.uint64(1)
            count = size
            scores[index, draw] = highest if highest > -lowest else lowest
    return scores
