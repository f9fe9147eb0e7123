"""The sample-permutation test that many methods share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Design, Floats, Ints, Labels, Permutations, Sets
from enrichbench.stats.kernels import kernel

GeneScores = TypeVar("GeneScores")

Counting = Literal["exact", "original"]
"""`exact` counts the observed labelling and ties with it, which makes a permutation p-value
valid at any sample size. `original` counts as the method's own package does."""

Tail = Literal["upper", "both", "signed"]
"""Which null scores count against an observed one: the larger ones, the fewer of the larger and
the smaller ones, or those that lie farther out on its side of zero."""
UPPER, BOTH, SIGNED = range(3)

# A sequential test gives every p-value up to this exactly as the whole test would.
PRECISE_UP_TO = 0.05

# A slice of permutations holds about this many gene scores, so that it stays in the CPU's cache.
SLICE_SCORES = 400_000
TIE_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class PermutationCounts:
    """Where each observed score falls among `draws` null scores; arrays are cases by sets.

    `above` and `tied` count the null scores that exceed or equal it. `same_sign` counts those of
    its sign, and `same_sign_sum` adds them up. If `exhaustive`, the null has every labelling.
    Where a sequential test has `stopped`, all of these are of the draws up to that point.
    """

    observed: Floats
    above: Floats
    tied: Floats
    same_sign: Floats
    same_sign_sum: Floats
    draws: Floats | int
    exhaustive: bool
    stopped: Bools | bool = False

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
        # A test that stopped at its h-th extreme draw, the L-th in all, has the p-value h / L.
        own = np.where(self.exhaustive | self.stopped, 0, 1)
        return np.maximum(extreme + own, 1) / np.maximum(total + own, 1)

    def plain_share(self, extreme: Floats, total: Floats | int) -> Floats:
        """`extreme / total` as the original packages report it, with 0.01 for a count of 0."""
        return np.maximum(extreme, 0.01) / np.maximum(total, 0.01)


def slice_width(n_genes: int) -> int:
    """How many labellings to score at a time."""
    return 32 * max(1, SLICE_SCORES // (32 * n_genes))


def enough_to_stop(draws: int, tail: Tail = "upper") -> int:
    """How many of `draws` null scores must be as extreme to put a p-value above `PRECISE_UP_TO`."""
    tails = 2 if tail == "both" else 1
    return int(PRECISE_UP_TO * draws / tails) + 1


def permutation_test(
    design: Design,
    permutations: Permutations,
    sets: Sets,
    score_genes: Callable[[Labels], GeneScores],
    score_sets: Callable[..., Floats],
    *,
    null_per_case: bool = False,
    sequential: Tail | None = None,
) -> PermutationCounts:
    """Compare each case's set scores with those under the permutations.

    `score_genes(labellings)` does the work that no gene map affects, once for all cases.
    `score_sets(gene_scores, case)` turns its result into sets-by-labellings scores. It is called
    for one case of each gene map, unless `null_per_case` says that it uses more of the case.

    With `sequential`, a set is stopped as soon as so many null scores lie in that tail that its
    p-value must exceed 0.05. The p-values stay exactly valid (Besag and Clifford 1991).
    `score_sets` is then also given the indices of the sets that are still open, and scores just
    those. A null that lists every labelling is in no random order, so it is never stopped.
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
    tail = None if permutations.exhaustive else sequential
    count = NullCounter(observed, len(permutations.labels), tail)
    width = slice_width(sets.n_genes)
    for start in range(0, len(permutations.labels), width):
        if count.stopped.all():
            break
        scores = score_genes(permutations.labels[start : start + width])
        for group in groups:
            if len(open_sets := count.open_sets(group)):
                only = (open_sets,) if tail else ()
                count.add(score_sets(scores, int(group[0]), *only), group, open_sets)
    return count.result(permutations.exhaustive)


def rows_of(members: sparse.csr_array, open_sets: Ints | None) -> sparse.csr_array:
    """The rows of the sets that a sequential test still has open; all rows if there is none."""
    if open_sets is None or len(open_sets) == members.shape[0]:
        return members
    return members[open_sets]


class NullCounter:
    """Counts where cases-by-sets observed scores fall, as `draws` null scores come in slices.

    With a `tail`, each case's count for a set ends at the very draw that stops it. It therefore
    depends neither on the slices nor on the other cases.
    """

    def __init__(self, observed: Floats, draws: int, tail: Tail | None) -> None:
        self._observed, self._counts = observed, np.zeros((*observed.shape, 5))
        self._tail = get_args(Tail).index(tail or "upper")
        self._enough = enough_to_stop(draws, tail) if tail else draws + 1
        self.stopped = np.zeros(observed.shape, dtype=bool)

    def open_sets(self, cases: Ints) -> Ints:
        """The sets that any of these cases has not stopped."""
        return np.flatnonzero(~self.stopped[cases].all(axis=0))

    def add(self, null: Floats, cases: Ints, sets: Ints) -> None:
        """Count a slice of null scores, which has a row for each of `sets`, for these cases."""
        null = np.ascontiguousarray(null, dtype=float)
        rule = self._tail, self._enough
        _count(self._observed, null, cases, sets, self._counts, self.stopped, *rule)

    def result(self, exhaustive: bool = False) -> PermutationCounts:
        above, tied, same_sign, same_sign_sum, draws = np.moveaxis(self._counts, -1, 0)
        return PermutationCounts(
            self._observed, above, tied, same_sign, same_sign_sum, draws, exhaustive, self.stopped
        )


@kernel
def _count(
    observed: Floats,
    null: Floats,
    cases: Ints,
    sets: Ints,
    counts: Floats,
    stopped: Bools,
    tail: int,
    enough: int,
) -> None:
    """Add a slice of null scores to the cases' counts, in the order of `PermutationCounts`."""
    for row, index in enumerate(sets):
        signs_of_slice = _signs(null[row])
        for case in cases:
            if stopped[case, index]:
                continue
            score, own = observed[case, index], counts[case, index]
            draws, signs = null[row], signs_of_slice
            above, tied = _above_and_tied(score, draws)
            so_far = own[0] + above, own[1] + tied, own[4] + len(draws)
            if _in_tail(score, so_far, tail) >= enough:
                stopped[case, index] = True
                draws = draws[: _draws_until_enough(score, draws, own, tail, enough)]
                (above, tied), signs = _above_and_tied(score, draws), _signs(draws)
            positive, positive_sum, negative_sum = signs
            own[0] += above
            own[1] += tied
            own[2] += positive if score >= 0 else len(draws) - positive
            own[3] += positive_sum if score >= 0 else negative_sum
            own[4] += len(draws)


@kernel
def _above_and_tied(score: float, draws: Floats) -> tuple[int, int]:
    margin = TIE_TOLERANCE * (abs(score) + 1e-3)
    above = below = 0
    for j in range(len(draws)):
        above += draws[j] > score + margin
        below += draws[j] < score - margin
    # An undefined null score counts as a tie, which can only raise a p-value.
    return above, len(draws) - above - below


@kernel
def _signs(draws: Floats) -> tuple[int, float, float]:
    """How many draws are not negative, the sum of those, and the sum of the others."""
    positive, positive_sum, negative_sum = 0, 0.0, 0.0
    for j in range(len(draws)):
        positive += draws[j] >= 0
        positive_sum += max(draws[j], 0.0)
        negative_sum += min(draws[j], 0.0)
    return positive, positive_sum, negative_sum


@kernel
def _in_tail(score: float, counts: tuple[float, float, float], tail: int) -> float:
    """The draws that count against a score, given those above it, those tied, and all."""
    above, tied, draws = counts
    at_least, at_most = above + tied, draws - above
    if tail == BOTH:
        return min(at_least, at_most)
    return at_most if tail == SIGNED and score < 0 else at_least


@kernel
def _draws_until_enough(score: float, draws: Floats, own: Floats, tail: int, enough: int) -> int:
    """How many of the draws it takes, after those counted in `own`, to stop the test."""
    above, tied, taken = own[0], own[1], 0
    while _in_tail(score, (above, tied, own[4] + taken), tail) < enough:
        is_above, is_tied = _above_and_tied(score, draws[taken : taken + 1])
        above, tied, taken = above + is_above, tied + is_tied, taken + 1
    return taken
