"""Impact analysis: fold changes spread along signed edges. SPIA and ROntoTools both build on it.

With x the fold changes of listed genes and M[t, s] the weight of s -> t over the number of
signed edges that leave s, the perturbation f solves (I - M) f = x. The accumulation f - x is
linear in x, so each pathway is solved once for all cases and draws.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from enrichbench.model import (
    Bools,
    Floats,
    Genes,
    GeneSets,
    Ids,
    Ints,
    Seeds,
    Sets,
    Topology,
    as_ids,
)
from enrichbench.registry import prepared
from enrichbench.stats.tails import hypergeometric_upper
from enrichbench_methods.topology import graphs
from enrichbench_methods.topology.evidence import samples

Reader = Literal["spia", "rontotools"]
SINGULAR = "its feedback loops leave the perturbation without a unique solution"


class Response(NamedTuple):
    """The accumulation that a unit fold change of each gene causes; genes by classes.

    Genes with the same incoming edges, such as those of one box, accumulate the same amount and
    form one class. That shrinks the work of every draw severalfold.
    """

    accumulation: Floats
    class_of: Ints
    class_sizes: Floats


class Solved(NamedTuple):
    """One pathway's solved propagation, over `nodes` that index `Solutions.genes`."""

    set_index: int
    nodes: Ints
    response: Response


class Solutions(NamedTuple):
    genes: Ids
    pathways: list[Solved]
    untested: dict[str, Bools]


class Placement(NamedTuple):
    """Fold changes on a pathway's nodes, a row for each draw. `folds` may have spare columns."""

    nodes: Ints
    folds: Floats


class Overlap(NamedTuple):
    """Listed and measured genes of each graph, and the hypergeometric tail; cases by sets."""

    listed: Ints
    measured: Ints
    p: Floats

    def untested(self, omit_no_overlap: bool) -> dict[str, Bools]:
        return {
            graphs.UNMEASURED: self.measured == 0,
            "none of its genes is in the list": omit_no_overlap & (self.listed == 0),
        }


@prepared
def solve(topology: Topology, sets: GeneSets, reader: Reader) -> Solutions:
    """Each pathway as `reader` sees it."""
    read = graphs.spia_edges if reader == "spia" else graphs.rontotools_edges
    positions: dict[str, int] = {}
    pathways, reasons = [], {}
    for index, name in enumerate(sets.names):
        try:
            pathway = graphs.diagram(topology, name)
            genes = graphs.drawn_genes(pathway)
            response = _respond(genes, read(pathway), 1e-7 if reader == "spia" else 1e-5)
        except graphs.Unusable as reason:
            reasons[index] = str(reason)
        else:
            nodes = np.array([positions.setdefault(gene, len(positions)) for gene in genes])
            pathways.append(Solved(index, nodes, response))
    return Solutions(as_ids(positions), pathways, graphs.masks(reasons, sets.names))


def _respond(
    genes: list[str], edges: list[graphs.SignedEdge], least_determinant: float
) -> Response:
    node = {gene: i for i, gene in enumerate(genes)}
    spread, leaving = np.zeros((len(genes), len(genes))), np.zeros(len(genes))
    for edge in edges:
        spread[node[edge.target], node[edge.source]] += edge.weight
        leaving[node[edge.source]] += edge.weight != 0
    spread /= np.maximum(leaving, 1)
    system = np.eye(len(genes)) - spread
    if np.linalg.slogdet(system)[1] <= np.log(least_determinant):
        raise graphs.Unusable(SINGULAR)
    incoming, class_of, sizes = np.unique(spread, axis=0, return_inverse=True, return_counts=True)
    accumulation = np.ascontiguousarray(np.linalg.solve(system.T, incoming.T))
    return Response(accumulation, class_of.ravel(), sizes.astype(float))


def overlaps(solutions: Solutions, de: Bools, sets: Sets) -> Overlap:
    listed, measured = np.zeros(sets.shape, dtype=int), np.zeros(sets.shape, dtype=int)
    is_listed = sets.by_id(de, solutions.genes)
    is_measured = sets.by_id(np.ones_like(de), solutions.genes)
    for index, nodes, _ in solutions.pathways:
        listed[:, index] = is_listed[:, nodes].sum(axis=1)
        measured[:, index] = is_measured[:, nodes].sum(axis=1)
    p = hypergeometric_upper(listed, sets.n_genes, measured, de.sum(axis=1, keepdims=True))
    return Overlap(listed, measured, p)


def placements(
    solutions: Solutions, de: Bools, genes: Genes, sets: Sets, seeds: Seeds, draws: int
) -> Iterator[tuple[tuple[int, int], Response, Placement, Placement]]:
    """The cell (case, set), response, observed and null placements of each perturbed pathway.

    A null draw gives fold changes from the whole list to as many measured nodes as are listed.
    The pathways of a case share the draws of fold changes, and each draws its own nodes.
    """
    for collection in sets.collections:
        all_rows = collection.gene_map.rows_of(solutions.genes)
        measured = []
        for index, positions, response in solutions.pathways:
            nodes = np.flatnonzero(all_rows[positions] >= 0)
            measured.append((index, response, nodes, all_rows[positions[nodes]]))
        for case in collection.cases:
            effect, seed = genes.effect[case], seeds[case]
            pool = effect[de[case]]
            hits = [np.flatnonzero(de[case][rows]) for *_, rows in measured]
            folds = pool[samples(seed, 0, len(pool), max(map(len, hits), default=0), draws)]
            for (index, response, nodes, rows), hit in zip(measured, hits, strict=True):
                if len(hit):
                    observed = Placement(nodes[hit][None], effect[rows[hit]][None])
                    drawn = nodes.take(samples(seed, index + 1, len(nodes), len(hit), draws))
                    yield (case, index), response, observed, Placement(drawn, folds)
