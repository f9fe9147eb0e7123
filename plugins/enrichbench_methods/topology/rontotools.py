"""Pathway-Express, as in ROntoTools."""

import numpy as np

from enrichbench.model import Bools, Floats, Genes, Ints, Result, Seeds, Sets, Topology
from enrichbench.registry import Draws, method
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.tally import Counting
from enrichbench_methods.topology.evidence import fisher_combination, tie_margin
from enrichbench_methods.topology.perturbation import overlaps, placements, solve

SMALLEST_P = 1e-6


@method(
    family="topology",
    null="competitive",
    citation="Voichita et al. 2012",
    departures="Null values as far out as the observed one count; `counting=original` counts only "
    "those farther out. A pathway without a listed gene gets p = 1; `omit_no_overlap=true` omits "
    "it, as the package does. All nodes weigh 1, as in Nguyen 2019.",
    agreement="Graphs equal those of ROntoTools 2.26.0, overlap p-values and total perturbations "
    "agree to 1e-6, and perturbation p-values within Monte Carlo error.",
)
def rontotools(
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
    """Overlap with the gene list, combined with the absolute perturbation that spreads from it.

    The listed genes' log fold changes x spread along signed edges, f = x + M f, and the statistic
    is sum |f|. Its null is SPIA's. pPert is the share of null values as far from their mean as the
    observed one, so an unusually low perturbation counts too. Fisher's method combines it with
    the hypergeometric pORA, each at least 1e-6.
    """
    solutions = solve(topology, sets.whole, "rontotools")
    overlap = overlaps(solutions, de, sets)
    total, p_perturbation = np.zeros(sets.shape), np.ones(sets.shape)
    for cell, response, observed, null in placements(solutions, de, genes, sets, seeds, draws):
        total[cell] = _totals(*response, *observed)[0]
        p_perturbation[cell] = _two_sided(total[cell], _totals(*response, *null), counting)
    p = fisher_combination(*np.maximum([overlap.p, p_perturbation], SMALLEST_P))
    return Result(p, total, solutions.untested | overlap.untested(omit_no_overlap))


def _two_sided(total: float, null: Floats, counting: Counting) -> float:
    mean = null.mean()
    margin = tie_margin(total) if counting == "original" else -tie_margin(total)
    extreme = int(np.count_nonzero(np.abs(null - mean) > abs(total - mean) + margin))
    return (extreme + 1) / (len(null) + 1)


@vector_kernel
def _totals(
    accumulation: Floats, class_of: Ints, class_sizes: Floats, nodes: Ints, folds: Floats
) -> Floats:
    totals = np.empty(len(nodes))
    classes = len(class_sizes)
    gathered = np.zeros(classes)
    for draw in range(len(nodes)):
        for i in range(nodes.shape[1]):
            node, fold = np.uint64(nodes[draw, i]), folds[draw, i]
            for c in range(classes):
                gathered[c] += fold * accumulation[node, c]
        total = 0.0
        # A listed gene has its own fold change on top of what its class accumulates.
        for i in range(nodes.shape[1]):
            shared = gathered[class_of[nodes[draw, i]]]
            total += abs(shared + folds[draw, i]) - abs(shared)
        for c in range(classes):
            total += class_sizes[c] * abs(gathered[c])
            gathered[c] = 0.0
        totals[draw] = total
    return totals
