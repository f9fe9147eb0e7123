"""The sample-permutation test that many methods share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np

from enrichbench.model import Design, Floats, Ints, Labels, Permutations, Sets
from enrichbench.stats.kernels import kernel

GeneScores = TypeVar("GeneScores")

Counting = Literal["exact", "original"]
"""`exact` counts the observed labelling and ties with it, which makes a permutation p-value
valid at any sample size. `original` counts as the method's own package does."""

# A slice of permutations holds about this many gene scores, so that it stays in the CPU's cache.
SLICE_SCORES = 400_000
TIE_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class PermutationCounts:
    """Where each observed score falls among `draws` null scores; arrays are cases by sets.

    `above` and `tied` count the null scores that exceed or equal it. `same_sign` counts those of
    its sign, and `same_sign_sum` adds them up. If `exhaustive`, the null has every labelling.
    """

    observed: Floats
    above: Floats
    tied: Floats
    same_sign: Floats
    same_sign_sum: Floats
    draws: int
    exhaustive: bool

    @property
    def below(self) -> Floats:
        return self.draws - self.above - self.tied

    @property
    def upper(self) -> Floats:
        """The p-value against large scores."""
        return self.share(self.above + self.tied, self.draws)

    @property
    def lower(self) -> Floats:
        """The p-value against small scores."""
        return self.share(self.below + self.tied, self.draws)

    @property
    def two_sided(self) -> Floats:
        return np.minimum(1, 2 * np.minimum(self.upper, self.lower))

    def share(self, extreme: Floats, total: Floats | int) -> Floats:
        """`extreme / total` as a valid p-value, in which the observed labelling counts once."""
        own = 0 if self.exhaustive else 1
        return np.maximum(extreme + own, 1) / np.maximum(total + own, 1)

    def plain_share(self, extreme: Floats, total: Floats | int) -> Floats:
        """`extreme / total` as the original packages report it, with 0.01 for a count of 0."""
        return np.maximum(extreme, 0.01) / np.maximum(total, 0.01)


def slice_width(n_genes: int) -> int:
    """How many labellings to score at a time."""
    return 32 * max(1, SLICE_SCORES // (32 * n_genes))


def permutation_test(
    design: Design,
    permutations: Permutations,
    sets: Sets,
    score_genes: Callable[[Labels], GeneScores],
    score_sets: Callable[[GeneScores, int], Floats],
    *,
    null_per_case: bool = False,
) -> PermutationCounts:
    """Compare each case's set scores with those under every permutation.

    `score_genes(labellings)` does the work that no gene map affects, once for all cases.
    `score_sets(gene_scores, case)` turns its result into sets-by-labellings scores. It is called
    for one case of each gene map, unless `null_per_case` says that it uses more of the case.
    """
    observed = np.empty(sets.shape)
    for labels, cases in design.labellings():
        scores = score_genes(labels[None])
        for case in cases:
            observed[case] = score_sets(scores, case)[:, 0]

    if null_per_case:
        sharing = np.arange(sets.n_cases)[:, None].tolist()
    else:
        sharing = [collection.cases for collection in sets.collections]
    groups = [np.array(cases) for cases in sharing]
    counts = np.zeros((*sets.shape, 4))
    width = slice_width(sets.n_genes)
    for start in range(0, len(permutations.labels), width):
        scores = score_genes(permutations.labels[start : start + width])
        for group in groups:
            null = np.ascontiguousarray(score_sets(scores, int(group[0])), dtype=float)
            _count(observed, null, group, counts)
    above, tied, same_sign, same_sign_sum = np.moveaxis(counts, -1, 0)
    draws = len(permutations.labels)
    return PermutationCounts(
        observed, above, tied, same_sign, same_sign_sum, draws, permutations.exhaustive
    )


@kernel
def _count(observed: Floats, null: Floats, cases: Ints, counts: Floats) -> None:
    """Add a slice of null scores to the cases' counts, in the order of `PermutationCounts`."""
    for index in range(null.shape[0]):
        draws = null[index]
        positive, positive_sum, negative_sum = 0, 0.0, 0.0
        for j in range(len(draws)):
            positive += draws[j] >= 0
            positive_sum += max(draws[j], 0.0)
            negative_sum += min(draws[j], 0.0)
        for case in cases:
            score = observed[case, index]
            margin = TIE_TOLERANCE * (abs(score) + 1e-3)
            above = below = 0
            for j in range(len(draws)):
                above += draws[j] > score + margin
                below += draws[j] < score - margin
            counts[case, index, 0] += above
            # An undefined null score counts as a tie, which can only raise a p-value.
            counts[case, index, 1] += len(draws) - above - below
            counts[case, index, 2] += positive if score >= 0 else len(draws) - positive
            counts[case, index, 3] += positive_sum if score >= 0 else negative_sum
