"""SAM-GS: the sum of squared SAM scores."""

from functools import partial

import numpy as np
import pydantic

from enrichbench.model import Design, Floats, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import Regression
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import Counting, permutation_test
from enrichbench_methods.per_gene.sam import PackedSets, effects_and_errors, fudge_factor


@method(
    family="per-gene",
    null="self-contained",
    citation="Dinu et al. 2007",
    doi="10.1186/1471-2105-8-242",
    departures="s0 comes from SAM's search; the package's own search inverts the score, and `s0` "
    "sets its value. The observed labelling counts among the permutations; `counting=original` "
    "gives the plain share.",
    agreement="Sums equal EnrichmentBrowser 2.28.2 to 1e-6; p-values exactly, by replaying its "
    "permutations.",
)
def samgs(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    *,
    s0: pydantic.PositiveFloat | None = None,
    counting: Counting = "exact",
) -> Result:
    """The sum over the set of squared scores b / (SE + s0), with sample permutations."""
    regression, used = Regression(expression, design), sets.used
    fudge = np.empty(sets.n_cases)
    for labels, cases in design.labellings():
        effect, error = effects_and_errors(regression, labels[None])
        fudge[cases] = s0 or fudge_factor(effect[:, 0], error[:, 0])
    packed = {each: PackedSets.of(each, used) for each in sets.collections}

    def sum_of_squares(fit: tuple[Floats, Floats], case: int) -> Floats:
        own = packed[sets.of(case)]
        scores = own.scores(*fit, fudge[case])
        return set_sums(own.members, np.square(scores, out=scores))[:, : fit[0].shape[1]]

    score_genes = partial(effects_and_errors, regression.among(used))
    tally = permutation_test(
        design, permutations, sets, score_genes, sum_of_squares, null_per_case=True
    )
    original = tally.plain_share(tally.above + tally.tied, tally.draws)
    return Result(tally.upper if counting == "exact" else original, tally.observed)
