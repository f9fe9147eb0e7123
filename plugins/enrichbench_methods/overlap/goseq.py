"""goseq: an overlap test that allows for some genes being likelier to be listed."""

import numpy as np

from enrichbench.model import Bools, Floats, Ints, Result, Sets, group_positions
from enrichbench.registry import method
from enrichbench.stats.kernels import kernel
from enrichbench_methods.overlap.listing_curve import listing_chances


@kernel
def wallenius_upper(at_least: Ints, total: int, sizes: Ints, draws: int, odds: Floats) -> Floats:
    """P(X >= at_least), where each member has `odds` times another gene's chance at each draw."""
    tails = np.ones(len(sizes))
    for index in np.flatnonzero(at_least > 0):
        k, inside, outside = at_least[index], sizes[index], total - sizes[index]
        chance, hits = np.zeros(k + 1), np.zeros(k + 1)
        chance[0] = 1.0
        for draw in range(draws):
            for x in range(k):
                weight = odds[index] * (inside - x)
                hits[x + 1] = chance[x] * weight / (weight + max(outside - draw + x, 0))
            for x in range(k):
                chance[x] += hits[x] - hits[x + 1]
            chance[k] += hits[k]
        tails[index] = min(chance[k], 1.0)
    return tails


@method(
    family="overlap",
    adjusts=True,
    citation="Young et al. 2010",
    doi="10.1186/gb-2010-11-2-r14",
    departures="The bias is each gene's total count, which the paper offers beside its length, or "
    "without counts its mean expression. Genes in no set count (`use_genes_without_cat`).",
    agreement="p-values equal goseq 1.50.0 as far as mgcv settles the curve's smoothness: to 1e-5, "
    "or 0.2% where the best curve is straight. Given the odds, they equal BiasedUrn's to 1e-6.",
)
def goseq(de: Bools, expression: Floats, sets: Sets, counts: Floats | None = None) -> Result:
    """The overlap with the gene list, when better measured genes are likelier to be listed.

    A monotone curve gives each gene's chance. The overlap is set against Wallenius' distribution,
    whose odds are the mean chance inside the set over that outside. The statistic is the overlap.
    """
    bias = expression.mean(axis=1) if counts is None else counts.sum(axis=1)
    overlap, sizes, n = sets.sum(de), sets.sizes, sets.n_genes
    p = np.ones(sets.shape)
    for cases in group_positions([row.tobytes() for row in de]):
        if not (listed := de[cases[0]]).any():
            continue
        chances = listing_chances(bias, listed)
        for case in cases:
            inside = sets.of(case).members @ chances
            odds = inside / sizes[case] * (n - sizes[case]) / (chances.sum() - inside)
            p[case] = wallenius_upper(
                overlap[case].astype(np.int64), n, sizes[case], int(listed.sum()), odds
            )
    return Result(p, overlap)
