"""Two-sample tests of the listed genes' fold changes, inside against outside the set."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse, special

from enrichbench.model import Bools, Floats, Genes, Ints, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.kernels import kernel
from enrichbench.stats.ranks import average_ranks, round_significant

EXACT_KS_CELLS = 10_000
EXACT_WILCOXON_SIZE = 50


def _lists(de: Bools, genes: Genes, sets: Sets) -> Iterator[tuple[int, Floats, sparse.csr_array]]:
    """Each non-empty list: its case, its sorted fold changes, and the sets over those genes."""
    for case in np.flatnonzero(de.any(axis=1)).tolist():
        rows = np.flatnonzero(de[case])
        effects = round_significant(genes.effect[case, rows])
        order = np.argsort(effects, kind="stable")
        members = sets.of(case).members[:, rows[order]]
        members.sort_indices()
        yield case, effects[order], members


@method(
    family="per-gene",
    null="competitive",
    signed=True,
    citation="Nguyen et al. 2019",
    agreement="Statistics and p-values equal R 4.2.2's `ks.test` to 1e-6.",
)
def ks(de: Bools, genes: Genes, sets: Sets) -> Result:
    """Kolmogorov-Smirnov test of the listed genes' fold changes, inside against outside the set.

    Two-sided, and exact given the ties while the product of the two sizes is under 10,000. An
    empty side gives p = 1. The statistic is D, positive where the set's changes are the larger.
    """
    p, signed = np.ones(sets.shape), np.zeros(sets.shape)
    for case, effects, members in _lists(de, genes, sets):
        tie_ends = np.append(np.diff(effects) > 0, True)
        gap, exact = _smirnov(members.indptr, members.indices, tie_ends)
        inside = np.diff(members.indptr).astype(float)
        cells = inside * (len(effects) - inside)
        signed[case] = gap / np.maximum(cells, 1)
        limit = special.kolmogorov(np.abs(signed[case]) * np.sqrt(cells / len(effects)))
        p[case] = np.where(cells < EXACT_KS_CELLS, np.minimum(exact, 1), limit)
    return Result(p, signed)


@kernel
def _smirnov(starts: Ints, places: Ints, tie_ends: Bools) -> tuple[Ints, Floats]:
    """Each set's widest gap, times both sizes, and for small sets the chance of one as wide."""
    total = len(tie_ends)
    gaps, tails = np.zeros(len(starts) - 1, dtype=np.int64), np.ones(len(starts) - 1)
    for index in range(len(gaps)):
        inside = starts[index + 1] - starts[index]
        outside, seen = total - inside, 0
        for step in range(total):
            if seen < inside and places[starts[index] + seen] == step:
                seen += 1
            gap = (step + 1 - seen) * inside - seen * outside
            if tie_ends[step] and abs(gap) > abs(gaps[index]):
                gaps[index] = gap
        if gaps[index] and inside * outside < EXACT_KS_CELLS:
            tails[index] = _crossing_chance(min(inside, outside), abs(gaps[index]), tie_ends)
    return gaps, tails


@kernel
def _crossing_chance(size: int, gap: int, tie_ends: Bools) -> float:
    """Follow all random orders at once, collecting those that reach the gap."""
    total = len(tie_ends)
    chance = np.zeros(size + 2)
    chance[0], crossed = 1.0, 0.0
    for step in range(total):
        each = 1 / (total - step)
        for seen in range(min(step, size), -1, -1):
            moved = chance[seen] * (size - seen) * each
            chance[seen + 1] += moved
            chance[seen] *= (total - step - size + seen) * each
        if tie_ends[step]:
            for seen in range(size + 1):
                if abs((step + 1) * size - seen * total) >= gap:
                    crossed += chance[seen]
                    chance[seen] = 0.0
    return crossed


@method(
    family="per-gene",
    null="competitive",
    signed=True,
    citation="Nguyen et al. 2019",
    agreement="Statistics and p-values equal R 4.2.2's `wilcox.test` to 1e-6.",
)
def wilcoxon(de: Bools, genes: Genes, sets: Sets) -> Result:
    """Wilcoxon rank-sum test of the listed genes' fold changes, inside against outside the set.

    Two-sided, by the normal approximation with corrections for ties and continuity; exact without
    ties if both sides have under 50 genes. An empty side gives p = 1. The statistic is the
    Mann-Whitney count minus its expectation.
    """
    p, excess = np.ones(sets.shape), np.zeros(sets.shape)
    for case, effects, members in _lists(de, genes, sets):
        total, inside = len(effects), np.diff(members.indptr).astype(float)
        ranks = average_ranks(effects) - (total + 1) / 2
        excess[case] = members @ ranks
        variance = inside * (total - inside) * (ranks @ ranks) / max(total * (total - 1), 1)
        z = np.maximum(np.abs(excess[case]) - 0.5, 0) / np.sqrt(variance)
        p[case] = np.where(variance > 0, 2 * special.ndtr(-z), 1)
        if (np.diff(effects) > 0).all():
            small = (np.maximum(inside, total - inside) < EXACT_WILCOXON_SIZE) & (variance > 0)
            for index in np.flatnonzero(small):
                p[case, index] = _exact_wilcoxon(members[[index]].indices, total)
    return Result(p, excess)


def _exact_wilcoxon(places: Ints, total: int) -> float:
    from scipy.stats import mannwhitneyu

    outside = np.setdiff1d(np.arange(total), places)
    return float(mannwhitneyu(places, outside, method="exact").pvalue)
