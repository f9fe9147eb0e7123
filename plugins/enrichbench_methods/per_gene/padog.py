"""PADOG: pathway analysis with down-weighting of overlapping genes."""

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Collection, Design, Floats, Ints, Permutations, Result, Sets
from enrichbench.registry import Skip, method
from enrichbench.stats.linear import Regression
from enrichbench.stats.moderation import moderate
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import Counting, permutation_test


def gene_weights(frequency: Ints, counted: Ints) -> Floats:
    """From 2 for a gene in the fewest sets to 1 for one in the most, or in none.

    `counted` has the frequencies of all the genes that set the scale.
    """
    cap = np.quantile(counted, 0.99)
    most = cap if cap > counted.mean() + 3 * counted.std(ddof=1) else counted.max()
    rarity = np.maximum(most - frequency, 0) / (most - counted.min() or 1)
    return np.where(frequency > 0, 1 + np.sqrt(rarity), 1)


class _Scorer:
    """One gene map's weights, folded into its membership matrix."""

    def __init__(self, collection: Collection, counted: Ints | None) -> None:
        frequency, members = collection.frequency, collection.members
        self.sizes = collection.sizes[:, None]
        self.measured = collection.sizes > 0
        if self.measured.sum() < 3:
            raise Skip("it compares each set with the others, so it needs at least three sets")
        self.weights = gene_weights(
            frequency, frequency[frequency > 0] if counted is None else counted
        )
        self.members = sparse.csr_array(
            (self.weights[members.indices], members.indices, members.indptr), members.shape
        )
        self.extra = sparse.csr_array(self.weights[None] - 1)

    def scores(self, t: Floats, total: Floats) -> Floats:
        """Sums of centred weighted |t| over the root of the set's size; sets by labellings."""
        mean = (total + set_sums(self.extra, t)) / len(t)
        return (set_sums(self.members, t) - self.sizes * mean) / np.sqrt(self.sizes)

    def standardised(self, t: Floats, total: Floats) -> Floats:
        scores = self.scores(t, total)
        scores[~self.measured] = 0
        count, ones = self.measured.sum(), np.ones(len(scores))
        mean = ones @ scores / count
        return (scores - mean) / np.sqrt((ones @ scores**2 - count * mean**2) / (count - 1))


@method(
    family="per-gene",
    null="hybrid",
    citation="Tarca et al. 2012",
    doi="10.1186/1471-2105-13-136",
    departures="Ties and the observed labelling count among the permutations; "
    "`counting=original` gives the package's strict share. Gene frequencies are scaled over "
    "measured genes; `count_unmeasured=true` uses whole sets, as Buzzao's scripts do.",
    agreement="Scores equal PADOG 1.36.0 to 1e-6; p-values exactly, by replaying its permutations.",
)
def padog(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    *,
    counting: Counting = "exact",
    count_unmeasured: bool = False,
) -> Result:
    """Mean moderated |t|, with less weight for genes that are in many sets.

    The weighted values are standardised over all genes, and summed over the set, divided by the
    root of its size. Under each labelling these scores are standardised across the sets, and limma
    is refitted, prior included.
    """
    regression = Regression(expression, design)
    counted = np.bincount(sets.whole.membership.indices) if count_unmeasured else None
    scorers = {each: _Scorer(each, counted) for each in sets.collections}

    def absolute_t(labels: Bools) -> tuple[Floats, Floats]:
        t = moderate(regression.fit(labels)).t
        return t, np.ones(len(t)) @ np.abs(t, out=t)

    tally = permutation_test(
        design,
        permutations,
        sets,
        absolute_t,
        lambda genes, case: scorers[sets.of(case)].standardised(*genes),
    )
    score = np.empty(sets.shape)
    for labels, cases in design.labellings():
        t, total = absolute_t(labels[None])
        for case in cases:
            scorer = scorers[sets.of(case)]
            score[case] = scorer.scores(t, total)[:, 0] / np.std(scorer.weights * t[:, 0], ddof=1)
    original = tally.plain_share(tally.above, tally.draws)
    return Result(tally.upper if counting == "exact" else original, score)
