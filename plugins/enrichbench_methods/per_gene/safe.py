"""SAFE: a rank sum with sample permutations."""

import numpy as np

from enrichbench.model import Design, Floats, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import Regression
from enrichbench.stats.ranks import column_ranks
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import Counting, permutation_test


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
) -> Result:
    """The sum of the set's ranks of |t| among all genes, with sample permutations."""
    regression = Regression(expression, design)
    tally = permutation_test(
        design,
        permutations,
        sets,
        lambda labels: column_ranks(np.abs(regression.t(labels))),
        lambda ranks, case: set_sums(sets.of(case).members, ranks),
    )
    original = (tally.above + 1) / (tally.draws + 1)
    return Result(tally.upper if counting == "exact" else original, tally.observed)
