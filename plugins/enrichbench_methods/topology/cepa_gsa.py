"""Centrality-based gene set analysis."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from scipy import sparse

from enrichbench.model import (
    Bools,
    Design,
    Floats,
    Ints,
    Permutations,
    Result,
    Sets,
    Topology,
    group_positions,
)
from enrichbench.registry import method
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.linear import GroupMoments, Regression, centre
from enrichbench.stats.sums import set_sums
from enrichbench_methods.topology.centrality import (
    Centrality,
    Nodes,
    Weighted,
    catalogue,
    chosen,
    unmeasured,
    weights,
)
from enrichbench_methods.topology.minimum import Combination, smallest_p

# The null scores held at once, and the permutations whose node scores stay in the CPU's cache.
HELD_SCORES = 8_000_000
SLICE_WIDTH = 32


@method(
    family="topology",
    null="self-contained",
    citation="Gu and Wang 2013",
    doi="10.1093/bioinformatics/btt008",
    departures="The package gives a p-value for each centrality. Their minimum is calibrated on "
    "the same permutations; `combine=minimum` reports it uncorrected, as Nguyen 2019 and Buzzao "
    "2024 do. The package ignores pairs; here they give a paired t and are permuted within. "
    "Graphs come from the suite's KGML, not from the package's catalogue.",
    agreement="Scores equal CePa 0.8.0 to 1e-6, with genes or entries as nodes, and p-values "
    "agree within Monte Carlo error.",
)
def cepa_gsa(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    topology: Topology,
    *,
    nodes: Nodes = "genes",
    centrality: Literal["all", Centrality] = "all",
    combine: Combination = "calibrated",
) -> Result:
    """The mean over a pathway's nodes of centrality times |t|, against permuted samples.

    t is Welch's, and 0 for an unmeasured node. With `nodes=entries` a node is a box of the
    diagram, and stands for the first principal component of its standardised genes. The upper
    tail is taken under the six centralities of `cepa-ora`. The statistic is the score under the
    chosen centrality, or under equal weights.
    """
    graphs = catalogue(topology, sets.whole, nodes)
    used, labels = chosen(centrality), permutations.labels
    standardised = _standardise(expression)
    p, statistic = np.ones(sets.shape), np.zeros(sets.shape)
    step = max(1, HELD_SCORES // (len(used) * len(labels)))
    for start in range(0, len(graphs.pathways), step):
        pathways = graphs.pathways[start : start + step]
        averaging = _averaging(pathways, used, graphs.members.shape[0])
        for collection in sets.collections:
            cases, rows = collection.cases, collection.gene_map.rows_of(graphs.genes)
            present = np.flatnonzero((graphs.members @ (rows >= 0)) * averaging.sum(axis=0))
            if not len(present):
                continue
            profiles = _profiles(standardised, graphs.members[present], rows)
            score = _scorer(averaging[:, present], profiles, design)
            observed = np.empty((len(cases), len(pathways), len(used)))
            for same in group_positions([design.groups[case].tobytes() for case in cases]):
                observed[same] = score(design.groups[cases[same[0]]][None]).reshape(-1, len(used))
            null = score(labels).reshape(len(pathways), len(used), -1)
            for i, (index, _, _) in enumerate(pathways):
                statistic[cases, index] = observed[:, i, 0]
                p[cases, index] = smallest_p(
                    observed[:, i], null[i], combine, permutations.exhaustive
                )
    return Result(p, statistic, graphs.untested | unmeasured(graphs, sets))


def _standardise(expression: Floats) -> Floats:
    centred = centre(expression, np.zeros(expression.shape[1], dtype=int))
    return centred / np.maximum(centred.std(axis=1, keepdims=True), 1e-12)


def _averaging(pathways: list[Weighted], used: list[int], n_nodes: int) -> sparse.csr_array:
    """A row for each pathway and centrality, which takes the weighted mean of node scores."""
    data = [weights(values[used], lift_constant=False) / len(n) for _, n, values in pathways]
    columns = [each.nodes for each in pathways for _ in used]
    starts = np.cumsum([0, *map(len, columns)])
    parts = np.concatenate(data, axis=None), np.concatenate(columns), starts
    return sparse.csr_array(parts, shape=(len(columns), n_nodes))


def _profiles(standardised: Floats, members: sparse.csr_array, rows: Ints) -> Floats:
    """Nodes by samples: a node's measured gene, or the first principal component of several."""
    held = rows[members.indices]
    profiles = standardised[np.maximum.reduceat(held, members.indptr[:-1])]
    for node in np.flatnonzero(members @ (rows >= 0) > 1):
        own = held[members.indptr[node] : members.indptr[node + 1]]
        values = standardised[own[own >= 0]]
        profiles[node] = np.linalg.eigh(values @ values.T)[1][:, -1] @ values
    return profiles


def _scorer(
    averaging: sparse.csr_array, profiles: Floats, design: Design
) -> Callable[[Bools], Floats]:
    """From labellings to scores, as rows of `averaging` by labellings."""
    model = Regression(profiles, design) if design.blocked else GroupMoments(profiles)

    def absolute_t(labels: Bools) -> Floats:
        if isinstance(model, Regression):
            return np.abs(model.t(labels))
        cases = int(labels[0].sum())
        return _absolute_welch(*model.sums(labels), model.total, cases, len(design.blocks) - cases)

    def score(labels: Bools) -> Floats:
        scores = np.empty((averaging.shape[0], len(labels)))
        for start in range(0, len(labels), SLICE_WIDTH):
            part = slice(start, start + SLICE_WIDTH)
            scores[:, part] = set_sums(averaging, absolute_t(labels[part]))
        return scores

    return score


@vector_kernel
def _absolute_welch(sums: Floats, squares: Floats, total: Floats, n1: int, n0: int) -> Floats:
    """`GroupMoments.welch` in one pass, without the degrees of freedom."""
    for node in range(sums.shape[0]):
        for j in range(sums.shape[1]):
            s, q = sums[node, j], squares[node, j]
            v1 = max(q - s * s / n1, 0.0) / (n1 * (n1 - 1))
            v0 = max(total[node] - q - s * s / n0, 0.0) / (n0 * (n0 - 1))
            sums[node, j] = abs(s) * (1 / n1 + 1 / n0) / max(np.sqrt(v1 + v0), 1e-12)
    return sums
