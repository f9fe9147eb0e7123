"""Signalling pathway impact analysis."""

import numpy as np

from enrichbench.model import Bools, Floats, Genes, Ints, Result, Seeds, Sets, Topology
from enrichbench.registry import Draws, method
from enrichbench.stats.kernels import kernel
from enrichbench.stats.tally import Counting
from enrichbench_methods.topology.evidence import fisher_combination, tie_margin
from enrichbench_methods.topology.perturbation import overlaps, placements, solve


@method(
    family="topology",
    null="competitive",
    signed=True,
    citation="Tarca et al. 2009",
    doi="10.1093/bioinformatics/btn577",
    departures="The observed accumulation counts among the null's; `counting=original` leaves it "
    "out. A pathway without a listed gene gets p = 1; `omit_no_overlap=true` omits it, as the "
    "package does. The statistic is the total accumulation before the null's median is taken off.",
    agreement="Graphs equal those of SPIA 2.46.0, overlap p-values and total accumulations agree "
    "to 1e-6, and perturbation p-values within Monte Carlo error.",
)
def spia(
    de: Bools,
    genes: Genes,
    sets: Sets,
    topology: Topology,
    seeds: Seeds,
    *,
    draws: Draws = 2000,
    counting: Counting = "exact",
    omit_no_overlap: bool = False,
) -> Result:
    """Overlap with the gene list, combined with the net perturbation that spreads from it.

    The listed genes' log fold changes x spread along signed edges: f = x + M f. The total
    accumulation tA = sum(f - x) is positive for an activated pathway. Its null gives fold changes
    from the whole list to as many random genes of the pathway, and pPERT is twice the tail on
    tA's side of the null's median. Fisher's method combines pPERT with the hypergeometric pNDE,
    which stands alone where no placement accumulates anything.
    """
    solutions = solve(topology, sets.whole, "spia")
    overlap = overlaps(solutions, de, sets)
    total, p_perturbation = np.zeros(sets.shape), np.full(sets.shape, np.nan)
    for cell, response, observed, null in placements(solutions, de, genes, sets, seeds, draws):
        gains = response.accumulation @ response.class_sizes
        total[cell] = _totals(gains, *observed)[0]
        p_perturbation[cell] = _two_sided(total[cell], _totals(gains, *null), counting)
    combined = fisher_combination(overlap.p, p_perturbation)
    p = np.where(np.isnan(p_perturbation), overlap.p, combined)
    return Result(p, total, solutions.untested | overlap.untested(omit_no_overlap))


def _two_sided(total: float, null: Floats, counting: Counting) -> float:
    null.sort()
    draws, margin = len(null), tie_margin(total)
    median = (null[(draws - 1) // 2] + null[draws // 2]) / 2
    if abs(total - median) <= margin:
        return 1.0 if null[-1] - null[0] > margin else np.nan
    if total > median:
        extreme = draws - int(null.searchsorted(total - margin))
    else:
        extreme = int(null.searchsorted(total + margin))
    if counting == "original":
        return min(max(2 * extreme, 0.01) / draws, 1)
    return min(2 * (extreme + 1) / (draws + 1), 1)


@kernel
def _totals(gains: Floats, nodes: Ints, folds: Floats) -> Floats:
    totals = np.zeros(len(nodes))
    for draw in range(len(nodes)):
        for i in range(nodes.shape[1]):
            totals[draw] += gains[nodes[draw, i]] * folds[draw, i]
    return totals
