"""fgsea: GSEA on a fixed ranking, against random gene sets."""

from typing import Annotated

import numpy as np
import pydantic
from scipy import special

from enrichbench.model import Bools, Floats, Genes, Ints, Result, Seeds, Sets, group_positions
from enrichbench.registry import Draws, method
from enrichbench.stats.kernels import kernel
from enrichbench_methods.per_gene.random_sets import (
    RUNGS_AN_OCTAVE,
    random_set_scores,
    rungs_around,
)
from enrichbench_methods.per_gene.splitting import multilevel_tails
from enrichbench_methods.per_gene.walk import Weight, enrichment_scores, steps_by_score

FEWEST_SAME_SIGNED = 10
# The package splits this many sets, which decides where it takes splitting to be the more precise.
POPULATION = 101


@method(
    family="per-gene",
    null="competitive",
    signed=True,
    citation="Korotkevich et al. 2019",
    doi="10.1101/060012",
    departures="The null is sampled at a ladder of set sizes and interpolated between them, so "
    "sets of like size share their Monte Carlo error.",
    agreement="Enrichment scores equal fgsea 1.20.0 to 1e-6; p-values, simple and multilevel, "
    "within Monte Carlo error.",
)
def fgsea(
    genes: Genes,
    sets: Sets,
    seeds: Seeds,
    *,
    permutations: Draws = 2000,
    multilevel: bool = True,
    weight: Weight = 1.0,
    eps: Annotated[float, pydantic.Field(ge=0, lt=1)] = 1e-50,
) -> Result:
    """GSEA's running sum down the genes ranked by moderated t, against random sets of that size.

    Of C random sets with a score of the same sign, c are at least as far out: p = (c + 1) /
    (C + 1). Where it is more precise, `multilevel` splitting estimates the tail instead, down to
    `eps`. The statistic is the score over the absolute mean of those C. A step is |t| to the
    power `weight`.
    """
    p, normalised = np.full((2, *sets.shape), np.nan)
    same_sign, all_sizes = np.zeros(sets.shape), sets.sizes
    # The null depends only on the scores and the set's size, so cases with equal scores share it.
    for cases in group_positions([row.tobytes() for row in genes.t]):
        t = genes.t[cases[0]]
        steps = steps_by_score(t[:, None], weight)
        scores = np.array([enrichment_scores(sets.of(case).members, steps)[:, 0] for case in cases])
        weights = np.abs(np.sort(t)[::-1]) ** weight
        sizes = np.where(all_sizes[cases] < len(t), all_sizes[cases], 0)
        extreme, signed, mean = _against_random_sets(
            scores, sizes, weights, permutations, seeds.shared
        )
        estimate = (extreme + 1) / (signed + 1)
        if multilevel:
            refine = _splitting_is_better(extreme, permutations) & (signed >= FEWEST_SAME_SIGNED)
            sign_share = (signed[refine] + 1) / (permutations + 1)
            tails = multilevel_tails(scores[refine], sizes[refine], weights, eps, seeds.shared)
            estimate[refine] = np.clip(tails / sign_share, eps, 1)
        p[cases], normalised[cases], same_sign[cases] = estimate, scores / mean, signed
    too_few = multilevel & (same_sign < FEWEST_SAME_SIGNED)
    return Result(
        p, normalised, {"too few random sets score with its sign; add permutations": too_few}
    )


def _against_random_sets(
    scores: Floats, sizes: Ints, weights: Floats, draws: int, seed: int
) -> tuple[Floats, Floats, Floats]:
    """Random sets that are as extreme, those of the same sign, and the latter's absolute mean."""
    extreme, signed, mean = np.zeros((3, scores.size))
    tested = np.flatnonzero(sizes > 0)
    below, above, way = rungs_around(sizes.ravel()[tested], len(weights), RUNGS_AN_OCTAVE)
    rungs = np.unique([below, above])
    nulls = random_set_scores(weights, rungs, draws, seed) if len(rungs) else np.empty((0, 0))
    nulls.sort(axis=1)
    arguments = np.searchsorted(rungs, below), np.searchsorted(rungs, above), way
    found = _counted(scores.ravel()[tested], nulls, *arguments)
    extreme[tested], signed[tested], mean[tested] = found.T
    return extreme.reshape(scores.shape), signed.reshape(scores.shape), mean.reshape(scores.shape)


@kernel
def _counted(scores: Floats, nulls: Floats, below: Ints, above: Ints, way: Floats) -> Floats:
    """Each score among the null that lies `way` between two sorted rows.

    The null has a mode of each sign and nothing between, so each sign is interpolated by itself.
    """
    draws, found = nulls.shape[1], np.zeros((len(scores), 3))
    counts, means = np.zeros((len(nulls), 2), np.int64), np.zeros((len(nulls), 2))
    for rung in range(len(nulls)):
        for score in nulls[rung]:
            counts[rung, int(score >= 0)] += 1
            means[rung, int(score >= 0)] += abs(score)
    means /= np.maximum(counts, 1)
    for i in range(len(scores)):
        side, low, high = int(scores[i] >= 0), below[i], above[i]
        a, b = counts[low, side], counts[high, side]
        signed = round((1 - way[i]) * a + way[i] * b)
        share = way[i] if a and b else 1.0 * (b > 0)
        extreme, most = 0, signed
        while extreme < most:
            middle = (extreme + most) // 2
            j, k = int((middle + 0.5) * a / signed), int((middle + 0.5) * b / signed)
            if side:
                j, k = draws - 1 - j, draws - 1 - k
            if abs((1 - share) * nulls[low, j] + share * nulls[high, k]) >= abs(scores[i]) - 1e-9:
                extreme = middle + 1
            else:
                most = middle
        found[i, 0], found[i, 1] = extreme, signed
        found[i, 2] = (1 - share) * means[low, side] + share * means[high, side]
    return found


def _splitting_is_better(extreme: Floats, draws: int) -> Bools:
    """Compare the two estimates' errors in log2 p; the plain one's is from Clopper-Pearson."""
    count = np.arange(draws + 1)
    share = (count + 1) / (draws + 1)
    per_level = special.polygamma(1, (POPULATION + 1) / 2) - special.polygamma(1, POPULATION + 1)
    splitting = np.sqrt(np.floor(1 - np.log2(share)) * per_level) / np.log(2)
    # Past a few hundred exceedances the plain estimate always wins, and the limits cost time.
    few = count[: min(draws, 300)]
    lower = np.where(few > 0, special.betaincinv(np.maximum(few, 1), draws - few + 1, 0.025), 0)
    upper = special.betaincinv(few + 1, draws - few, 0.975)
    plain = np.zeros(draws + 1)
    plain[few] = np.maximum(np.log2(share[few] / lower), np.log2(upper / share[few])) / 2
    return (splitting < plain)[extreme.astype(int)]
