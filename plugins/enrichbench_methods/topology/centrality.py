"""CePa's six centralities, and the catalogue of pathways that it can test."""

from typing import Literal, NamedTuple, get_args

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Floats, GeneSets, Ids, Ints, Sets, Topology, as_ids
from enrichbench.registry import prepared
from enrichbench.stats.kernels import kernel
from enrichbench_methods.topology import graphs

Centrality = Literal["equal", "in-degree", "out-degree", "betweenness", "in-reach", "out-reach"]
CENTRALITIES = get_args(Centrality)
Nodes = Literal["genes", "entries"]
FEWEST, MOST = 5, 500


class Weighted(NamedTuple):
    """One pathway's `centralities` by `nodes`, which index `Centralities.members`."""

    set_index: int
    nodes: Ints
    centralities: Floats


class Centralities(NamedTuple):
    """Every pathway's weighted nodes. `members` is nodes by `genes`; equal nodes share a row."""

    genes: Ids
    members: sparse.csr_array
    pathways: list[Weighted]
    untested: dict[str, Bools]


@prepared
def catalogue(topology: Topology, sets: GeneSets, nodes: Nodes) -> Centralities:
    read = graphs.gene_graph if nodes == "genes" else graphs.entry_graph
    rows: dict[tuple[str, ...], int] = {}
    pathways, reasons = [], {}
    for index, name in enumerate(sets.names):
        try:
            graph = read(graphs.diagram(topology, name))
            sizes = len(graph.genes), len(set().union(*graph.genes.values()))
            if min(sizes) < FEWEST or max(sizes) > MOST:
                raise graphs.Unusable(f"its graph does not have {FEWEST} to {MOST} nodes and genes")
        except graphs.Unusable as reason:
            reasons[index] = str(reason)
        else:
            own = np.array([rows.setdefault(genes, len(rows)) for genes in graph.genes.values()])
            pathways.append(Weighted(index, own, centralities(graph)))
    genes, columns = np.unique(as_ids(gene for row in rows for gene in row), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    members = sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(genes)))
    return Centralities(genes, members, pathways, graphs.masks(reasons, sets.names))


def unmeasured(found: Centralities, sets: Sets) -> dict[str, Bools]:
    """The pathways without a measured gene, in the form of `Result.untested`."""
    measured = sets.by_id(np.ones((sets.n_cases, sets.n_genes), dtype=bool), found.genes)
    held = found.members @ measured.T
    empty = np.zeros(sets.shape, dtype=bool)
    for index, nodes, _ in found.pathways:
        empty[:, index] = ~held[nodes].any(axis=0)
    return {graphs.UNMEASURED: empty}


def chosen(centrality: Literal["all", Centrality]) -> list[int]:
    """The rows of `Weighted.centralities` that a setting asks for."""
    return [row for row, name in enumerate(CENTRALITIES) if centrality in ("all", name)]


def centralities(graph: graphs.NodeGraph) -> Floats:
    """`CENTRALITIES` by nodes. A reach is the longest finite shortest path to or from a node."""
    position = {node: i for i, node in enumerate(graph.genes)}
    ends = np.array([[position[source], position[target]] for source, target in graph.pairs]).T
    size = len(position)
    links = sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(size, size))
    distances, betweenness = _shortest_paths(links.indptr, links.indices)
    degrees = [links.sum(axis=0), links.sum(axis=1)]
    reaches = [distances.max(axis=0), distances.max(axis=1)]
    return np.array([np.ones(size), *degrees, betweenness, *reaches])


def weights(values: Floats, *, lift_constant: bool) -> Floats:
    """Each centrality plus 1% of its smallest positive value, so that every node counts."""
    lift = np.where(values > 0, values, np.inf).min(axis=1, keepdims=True) / 100
    lifted = np.isfinite(lift) & (lift_constant | (np.ptp(values, axis=1, keepdims=True) > 0))
    return values + np.where(lifted, lift, 0)


@kernel
def _shortest_paths(starts: Ints, targets: Ints) -> tuple[Floats, Floats]:
    """Distances from row to column, -1 if there is no path, and Brandes' betweenness."""
    size = len(starts) - 1
    distances, betweenness = np.full((size, size), -1.0), np.zeros(size)
    queue = np.empty(size, dtype=np.int64)
    for origin in range(size):
        distance, paths, dependency = distances[origin], np.zeros(size), np.zeros(size)
        distance[origin], paths[origin], queue[0] = 0, 1, origin
        done, reached = 0, 1
        while done < reached:
            node = queue[done]
            done += 1
            for k in range(starts[node], starts[node + 1]):
                target = targets[k]
                if distance[target] < 0:
                    distance[target] = distance[node] + 1
                    queue[reached] = target
                    reached += 1
                if distance[target] == distance[node] + 1:
                    paths[target] += paths[node]
        for place in range(reached - 1, 0, -1):
            node = queue[place]
            for k in range(starts[node], starts[node + 1]):
                target = targets[k]
                if distance[target] == distance[node] + 1:
                    dependency[node] += paths[node] / paths[target] * (1 + dependency[target])
            betweenness[node] += dependency[node]
    return distances, betweenness
