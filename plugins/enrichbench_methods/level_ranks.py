"""Ranks by counting, for scores that are rounded to levels. It is far quicker than sorting."""

import numpy as np
from numpy.typing import NDArray

from enrichbench.model import Floats
from enrichbench.stats.kernels import kernel

RANK_LEVELS = 4096
Levels = NDArray[np.uint16]


@kernel
def centred_ranks(levels: Levels) -> Floats:
    """In each column, how many genes lie below each gene, less how many lie above it."""
    n_genes, n_labellings = levels.shape
    scores = np.empty((n_genes, n_labellings))
    # A few labellings at a time keep their counts in the CPU's cache.
    counts = np.empty((8, RANK_LEVELS), dtype=np.int32)
    for start in range(0, n_labellings, len(counts)):
        width = min(len(counts), n_labellings - start)
        counts[:] = 0
        for gene in range(n_genes):
            for j in range(width):
                counts[j, levels[gene, start + j]] += 1
        for j in range(width):
            below = 0
            for level in range(RANK_LEVELS):
                tied = counts[j, level]
                counts[j, level] = below - (n_genes - below - tied)
                below += tied
        for gene in range(n_genes):
            for j in range(width):
                scores[gene, start + j] = counts[j, levels[gene, start + j]]
    return scores
