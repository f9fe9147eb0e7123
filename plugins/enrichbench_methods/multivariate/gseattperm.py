"""The sum of t statistics, against permuted labels."""

from typing import Literal

import numpy as np

from enrichbench.model import Design, Floats, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import Regression
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import Counting, permutation_test


@method(
    family="multivariate",
    null="self-contained",
    signed=True,
    citation="Jiang and Gentleman 2007",
    doi="10.1093/bioinformatics/btl599",
    departures="The package returns two one-sided shares of control minus case, which can be 0. "
    "Here the sign is case minus control, the smaller tail is doubled, and the observed labelling "
    "counts. With `counting=original`, `tail=up` is its Lower and `tail=down` its Upper. Pairs get "
    "the paired t, permuted within pairs.",
    agreement="Sums equal Category 2.64.0 to 1e-6, and so do both tails when its permutations "
    "are replayed.",
)
def gseattperm(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    *,
    tail: Literal["both", "up", "down"] = "both",
    counting: Counting = "exact",
) -> Result:
    """The sum of the set's t statistics, against permuted sample labels.

    Each gene has Student's t with pooled variance. Despite the name there is no ranking and no
    running sum, and genes that move in opposite directions cancel.
    """
    used = sets.used
    members = {each: each.members[:, used] for each in sets.collections}
    tally = permutation_test(
        design,
        permutations,
        sets,
        Regression(expression, design).among(used).t,
        lambda t, case: set_sums(members[sets.of(case)], t),
    )
    share = tally.share if counting == "exact" else tally.plain_share
    up, down = (share(beyond + tally.tied, tally.draws) for beyond in (tally.above, tally.below))
    tails = {"up": up, "down": down, "both": np.minimum(1, 2 * np.minimum(up, down))}
    return Result(tails[tail], tally.observed)
