"""SAFE: a rank sum with sample permutations."""

import numpy as np

from enrichbench.model import Design, Floats, Ints, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import Regression
from enrichbench.stats.ranks import column_ranks
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import Counting, permutation_test, rows_of


@method(
    family="per-gene",
    null="hybrid",
    citation="Barry et al. 2005",
    doi="10.1093/bioinformatics/bti260",
    departures="Ties count among the permutations; `counting=original` leaves them out.",
    agreement="Rank sums equal safe 3.38.0 but for near-ties; p-values exactly, by replaying its "
    "permutations.",
)
def safe(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    *,
    counting: Counting = "exact",
    sequential: bool = True,
) -> Result:
    """The sum of the set's ranks of |t| among all genes, with sample permutations.

    `sequential` stops drawing for a set once its p-value is sure to exceed 0.05, unless
    `counting=original`.
    """
    regression = Regression(expression, design)

    def rank_sums(ranks: Floats, case: int, open_sets: Ints | None = None) -> Floats:
        return set_sums(rows_of(sets.of(case).members, open_sets), ranks)

    tally = permutation_test(
        design,
        permutations,
        sets,
        lambda labels: column_ranks(np.abs(regression.t(labels))),
        rank_sums,
        sequential="upper" if sequential and counting == "exact" else None,
    )
    original = (tally.above + 1) / (tally.draws + 1)
    return Result(tally.upper if counting == "exact" else original, tally.observed)
