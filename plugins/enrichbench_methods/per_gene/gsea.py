"""Gene set enrichment analysis with sample permutations."""

import numpy as np

from enrichbench.model import Bools, Design, Floats, Ints, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.linear import GroupMoments
from enrichbench.stats.ranks import round_significant
from enrichbench.stats.tally import Counting, permutation_test, rows_of
from enrichbench_methods.per_gene.walk import Weight, enrichment_scores, steps_by_score

SD_FLOOR = 0.2


def signal_to_noise(moments: GroupMoments, labels: Bools) -> Floats:
    """Difference of the means over the sum of the standard deviations; genes by labellings."""
    cases = int(labels[0].sum())
    sums, squares = moments.sums(labels)
    return _signal_to_noise(
        sums, squares, moments.mean, moments.total, cases, labels.shape[1] - cases
    )


@vector_kernel
def _floored_sd(total: float, squares: float, offset: float, size: int, tiny: float) -> float:
    sd = np.sqrt(max(squares - total * total / size, 0.0) / (size - 1))
    sd = max(sd, SD_FLOOR * abs(offset + total / size))
    return sd if sd > tiny else SD_FLOOR


@vector_kernel
def _signal_to_noise(
    sums: Floats, squares: Floats, mean: Floats, total: Floats, cases: int, controls: int
) -> Floats:
    scores = np.empty(sums.shape)
    for gene in range(sums.shape[0]):
        # Rounding gives a group of zeros a small deviation. Anything below this counts as none.
        tiny = 1e-6 * np.sqrt(total[gene])
        for j in range(sums.shape[1]):
            part, square = sums[gene, j], squares[gene, j]
            noise = _floored_sd(part, square, mean[gene], cases, tiny)
            noise += _floored_sd(-part, total[gene] - square, mean[gene], controls, tiny)
            scores[gene, j] = part * (1 / cases + 1 / controls) / noise
    return scores


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    citation="Subramanian et al. 2005",
    doi="10.1073/pnas.0506580102",
    departures="The observed labelling counts among the permutations; `counting=original` gives "
    "the original's plain share of five-digit scores. "
    "Pairs are permuted within pairs, which the original cannot do.",
    agreement="Scores equal Broad's GSEA_R 1.2 to its five digits; p-values by replaying its "
    "permutations, to 0.001.",
)
def gsea(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    *,
    counting: Counting = "exact",
    sequential: bool = True,
    weight: Weight = 1.0,
) -> Result:
    """A weighted running sum down the genes ranked by signal-to-noise, with sample permutations.

    The enrichment score ES is the sum's extreme. The p-value is the share of permuted scores of
    the same sign that are at least as far out. The statistic is the normalised score: ES over the
    absolute mean of those same-signed scores. A step is the score's size to the power `weight`.
    `sequential` stops drawing for a set once its p-value is sure to exceed 0.05, unless
    `counting=original`.
    """
    moments = GroupMoments(expression)

    def walk(steps: Floats, case: int, open_sets: Ints | None = None) -> Floats:
        scores = enrichment_scores(rows_of(sets.of(case).members, open_sets), steps)
        return scores if counting == "exact" else round_significant(scores, 5)

    tally = permutation_test(
        design,
        permutations,
        sets,
        lambda labels: steps_by_score(signal_to_noise(moments, labels), weight),
        walk,
        sequential="signed" if sequential and counting == "exact" else None,
    )
    extreme = tally.tied + np.where(tally.observed >= 0, tally.above, tally.below)
    share = tally.share if counting == "exact" else tally.plain_share
    normalised = tally.observed * tally.same_sign / np.abs(tally.same_sign_sum)
    return Result(np.minimum(share(extreme, tally.same_sign), 1), normalised)
