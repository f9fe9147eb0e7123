"""Centrality-based over-representation."""

import math
from typing import Literal

import numpy as np

from enrichbench.model import (
    Bools,
    Floats,
    GeneSets,
    Ints,
    Result,
    Seeds,
    Sets,
    Topology,
    derive_seed,
    group_positions,
)
from enrichbench.registry import Draws, method, prepared
from enrichbench.stats.kernels import kernel, random_bits, random_state
from enrichbench_methods.topology.centrality import (
    Centrality,
    Nodes,
    catalogue,
    chosen,
    unmeasured,
    weights,
)
from enrichbench_methods.topology.minimum import Combination, smallest_p


@method(
    family="topology",
    null="competitive",
    citation="Gu et al. 2012",
    doi="10.1186/1752-0509-6-56",
    departures="The package gives a p-value for each centrality. Their minimum is calibrated on "
    "null draws that the six share; `combine=minimum` reports it uncorrected, as Nguyen 2019 and "
    "Buzzao 2024 do. Graphs come from the suite's KGML, not from the package's catalogue.",
    agreement="Centralities and scores equal CePa 0.8.0 to 1e-6, with genes or entries as nodes, "
    "and p-values agree within Monte Carlo error.",
)
def cepa_ora(
    de: Bools,
    sets: Sets,
    topology: Topology,
    seeds: Seeds,
    *,
    draws: Draws = 2000,
    nodes: Nodes = "genes",
    centrality: Literal["all", Centrality] = "all",
    combine: Combination = "calibrated",
) -> Result:
    """The summed centrality of a pathway's nodes that hold a listed gene.

    Under the null each gene of the graph, measured or not, is listed with probability L / N, for
    a list of L among N measured genes. The upper tail is taken under six centralities: equal
    weights, in- and out-degree, betweenness, and in- and out-reach. With `nodes=entries` a node is
    a box of the diagram, and may hold several genes. The statistic is the score under the chosen
    centrality, or under equal weights.
    """
    graphs = catalogue(topology, sets.whole, nodes)
    listed = graphs.members @ sets.by_id(de, graphs.genes).T > 0
    lengths = de.sum(axis=1).tolist()
    # The null depends on a case only through the length of its list.
    sharing = [
        (cases, lengths[cases[0]] / sets.n_genes, derive_seed(seeds.shared, lengths[cases[0]]))
        for cases in group_positions(lengths)
    ]
    p, statistic = np.ones(sets.shape), np.zeros(sets.shape)
    for index, rows, weight, starts, holders in _pathways(topology, sets.whole, nodes, centrality):
        observed = _scores(weight, listed[rows])
        statistic[:, index] = observed[:, 0]
        for cases, rate, seed in sharing:
            if observed[cases].any():
                null = _null_scores(weight, starts, holders, rate, draws, seed, index)
                p[cases, index] = smallest_p(observed[cases], null, combine)
    return Result(p, statistic, graphs.untested | unmeasured(graphs, sets))


@prepared
def _pathways(
    topology: Topology, sets: GeneSets, nodes: Nodes, centrality: Literal["all", Centrality]
) -> list[tuple[int, Ints, Floats, Ints, Ints]]:
    """Each one's set and nodes, and the first arguments of `_null_scores`."""
    graphs, found = catalogue(topology, sets, nodes), []
    for index, rows, values in graphs.pathways:
        weight = np.ascontiguousarray(weights(values[chosen(centrality)], lift_constant=True).T)
        holders = graphs.members[rows].tocsc()
        found.append((index, rows, weight, np.unique(holders.indptr), holders.indices))
    return found


@kernel
def _scores(weight: Floats, listed: Bools) -> Floats:
    """Each case's summed weights of its marked nodes; cases by centralities."""
    scores = np.zeros((listed.shape[1], weight.shape[1]))
    for node in range(len(weight)):
        for case in range(listed.shape[1]):
            if listed[node, case]:
                for j in range(weight.shape[1]):
                    scores[case, j] += weight[node, j]
    return scores


@kernel
def _null_scores(
    weight: Floats, starts: Ints, holders: Ints, rate: float, draws: int, seed: int, stream: int
) -> Floats:
    """Centralities by draws. Gene g is in the nodes `holders[starts[g]:starts[g + 1]]`."""
    state = random_state(seed, stream)
    genes = len(starts) - 1
    scores = np.zeros((weight.shape[1], draws))
    last_counted = np.full(len(weight), -1)
    scale = 1 / math.log1p(-rate) if rate < 1 else 0.0
    trial = -1
    while True:
        # Few genes are listed, so jump to the next one by a geometric gap.
        uniform = (np.int64(random_bits(state) >> np.uint64(11)) + 1) / 2.0**53
        trial += 1 + int(math.log(uniform) * scale)
        draw, gene = divmod(trial, genes)
        if draw >= draws:
            return scores
        for k in range(starts[gene], starts[gene + 1]):
            node = holders[k]
            if last_counted[node] != draw:
                last_counted[node] = draw
                for j in range(weight.shape[1]):
                    scores[j, draw] += weight[node, j]
