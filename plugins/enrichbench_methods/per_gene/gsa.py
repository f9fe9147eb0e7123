"""GSA: the restandardised maxmean statistic."""

from functools import partial

import numpy as np

from enrichbench.model import Design, Floats, Ints, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.kernels import kernel
from enrichbench.stats.lanes import WIDE, absolute, broadcast, load, maximum, store
from enrichbench.stats.linear import Regression
from enrichbench.stats.tally import Counting, permutation_test, rows_of
from enrichbench_methods.per_gene.sam import PackedSets, effects_and_errors, fudge_factor


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    citation="Efron and Tibshirani 2007",
    doi="10.1214/07-AOAS101",
    departures="Ties and the observed labelling count among the permutations; "
    "`counting=original` gives the package's strict shares. No set is too large to be tested.",
    agreement="Scores equal GSA 1.03.2 to 1e-6; p-values exactly, by replaying its permutations.",
)
def gsa(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    *,
    counting: Counting = "exact",
    sequential: bool = True,
) -> Result:
    """Maxmean: the larger of the set's mean positive and mean negative gene score.

    Each part is standardised by its mean and deviation over the members of all sets, afresh under
    each permutation. The statistic is negative where the negative part wins, and the p-value is
    twice the smaller tail.
    `sequential` stops drawing for a set once its p-value is sure to exceed 0.05, unless
    `counting=original`.
    """
    regression = Regression(expression, design).among(used := sets.used)
    s0 = np.empty(sets.n_cases)
    packed = {each: PackedSets.of(each, used) for each in sets.collections}
    for labels, cases in design.labellings():
        effect, error = effects_and_errors(regression, labels[None])
        for case in cases:
            rows = packed[sets.of(case)].rows
            s0[case] = fudge_factor(effect[rows, 0], error[rows, 0])

    def maxmean(fit: tuple[Floats, Floats], case: int, open_sets: Ints | None = None) -> Floats:
        own = packed[sets.of(case)]
        scores = own.scores(*fit, s0[case])
        members = rows_of(own.members, open_sets)
        found = _maxmean(members.indptr, members.indices, own.frequency, scores)
        return found[:, : fit[0].shape[1]]

    tally = permutation_test(
        design,
        permutations,
        sets,
        partial(effects_and_errors, regression),
        maxmean,
        null_per_case=True,
        sequential="both" if sequential and counting == "exact" else None,
    )
    original = 2 * tally.plain_share(np.minimum(tally.above, tally.below), tally.draws)
    return Result(tally.two_sided if counting == "exact" else original, tally.observed)


@kernel
def _maxmean(starts: Ints, rows: Ints, frequency: Floats, scores: Floats) -> Floats:
    width, count = scores.shape[1], max(frequency.sum(), 2)
    zero = broadcast(0.0)
    # The mean and deviation of the positive part, then of the negative one.
    moments = np.zeros((4, width))
    for gene in range(len(scores)):
        repeats = broadcast(frequency[gene])
        for column in range(0, width, WIDE):
            z = load(scores, gene * width + column)
            for side, part in enumerate((maximum(z, zero), maximum(zero - z, zero))):
                at = 2 * side * width + column
                store(moments, at, load(moments, at) + repeats * part)
                store(moments, at + width, load(moments, at + width) + repeats * part * part)
    for side in (0, 2):
        for j in range(width):
            moments[side, j] /= count
            squares = moments[side + 1, j] - count * moments[side, j] ** 2
            moments[side + 1, j] = np.sqrt(max(squares, 1e-100) / (count - 1))

    found, parts = np.empty((len(starts) - 1, width)), np.empty((2, WIDE))
    for index in range(len(found)):
        size = broadcast(2.0 * max(starts[index + 1] - starts[index], 1))
        for column in range(0, width, WIDE):
            signed = sizes = zero
            for k in range(starts[index], starts[index + 1]):
                z = load(scores, np.int64(rows[k]) * width + column)
                signed, sizes = signed + z, sizes + absolute(z)
            for side, part in enumerate((sizes + signed, sizes - signed)):
                at = 2 * side * width + column
                store(
                    parts,
                    side * WIDE,
                    (part / size - load(moments, at)) / load(moments, at + width),
                )
            for j in range(WIDE):
                found[index, column + j] = (
                    parts[0, j] if parts[0, j] >= parts[1, j] else -parts[1, j]
                )
    return found
