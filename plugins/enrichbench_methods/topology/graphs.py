"""From a pathway diagram to the graph that each original reads from it.

A relation joins every gene of one entry to every gene of the other. Relations with an end that
holds no genes vanish: nothing is bridged through compounds. Self-loops stay.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from enrichbench.model import Bools, Ids, Pathway, Relation, Topology

Pair = tuple[str, str]

NO_DIAGRAM = "the topology has no diagram of it"
NO_EDGE = "its diagram has no relation between genes"
UNMEASURED = "none of the genes of its graph was measured"

_MODIFIERS = ("phosphorylation", "dephosphorylation", "indirect effect", "ubiquination")
_NEUTRAL = ("compound", "binding/association", "dissociation", "state change", *_MODIFIERS)
# "ubiquination" is SPIA's spelling, so KEGG's ubiquitination relations match no label.
SPIA_WEIGHTS = {
    **dict.fromkeys(_NEUTRAL, 0),
    **dict.fromkeys(["dissociation_phosphorylation", "indirect effect_phosphorylation"], 0),
    **dict.fromkeys(["activation", "expression", "expression_indirect effect"], 1),
    **{f"activation_{how}": 1 for how in (*_MODIFIERS, "binding/association", "compound")},
    **dict.fromkeys(["inhibition", "repression"], -1),
    **{f"inhibition_{how}": -1 for how in _MODIFIERS},
}
_SPIA_REWRITES = {
    "dephosphorylation_inhibition": ["inhibition_dephosphorylation"],
    "indirect effect_inhibition": ["inhibition_indirect effect"],
    "activation_indirect effect_phosphorylation": [
        "activation_indirect effect",
        "activation_phosphorylation",
    ],
}
_SIGNS = {"activation": 1, "expression": 1, "inhibition": -1, "repression": -1}
_SIGNALLING = ("PPrel", "GErel", "PCrel")


class Unusable(Exception):
    """A pathway has no graph for this method; the message is the reason that users see."""


class SignedEdge(NamedTuple):
    source: str
    target: str
    label: str
    weight: int


class NodeGraph(NamedTuple):
    """Distinct directed pairs of nodes, and the genes of each node that is in a pair."""

    pairs: list[Pair]
    genes: dict[str, tuple[str, ...]]


def diagram(topology: Topology, name: str) -> Pathway:
    if name not in topology.pathways:
        raise Unusable(NO_DIAGRAM)
    return topology.pathways[name]


def masks(reasons: Mapping[int, str], names: Ids) -> dict[str, Bools]:
    """Reasons by set index, in the form of `Result.untested`."""
    found = {reason: np.zeros(len(names), dtype=bool) for reason in reasons.values()}
    for index, reason in reasons.items():
        found[reason][index] = True
    return found


def drawn_genes(pathway: Pathway) -> list[str]:
    """Every gene of the diagram, isolated ones too."""
    return sorted({gene for entry in pathway.entries for gene in entry.genes})


def _box_relations(pathway: Pathway) -> Iterator[tuple[Pair, Relation]]:
    """Relations between gene entries: first the direct ones, then those of groups' components."""
    groups = {entry.id for entry in pathway.entries if entry.is_group}
    boxes = {entry.id: [entry.id] for entry in pathway.entries if entry.genes}
    for entry in pathway.entries:
        if entry.is_group and (parts := entry.components):
            boxes[entry.id] = [part for part in parts if part in boxes]
    for relation in sorted(pathway.relations, key=lambda each: not groups.isdisjoint(each[:2])):
        for pair in product(boxes.get(relation.source, ()), boxes.get(relation.target, ())):
            yield pair, relation


def gene_edges(pathway: Pathway) -> dict[Pair, Relation]:
    """KEGGgraph's reading: each ordered pair of genes with its first relation."""
    genes = {entry.id: entry.genes for entry in pathway.entries}
    edges: dict[Pair, Relation] = {}
    for (source, target), relation in _box_relations(pathway):
        for pair in product(genes[source], genes[target]):
            edges.setdefault(pair, relation)
    if not edges:
        raise Unusable(NO_EDGE)
    return edges


def rontotools_edges(pathway: Pathway) -> list[SignedEdge]:
    """KEGGgraph's edges of a signalling pathway, each weighing the sum of its subtypes' signs."""
    kinds = Counter(relation.type for relation in pathway.relations)
    if 10 * sum(kinds[kind] for kind in _SIGNALLING) < 9 * kinds.total():
        raise Unusable("fewer than 90% of its relations are signalling relations")
    return [
        SignedEdge(*pair, ",".join(each.subtypes), sum(_SIGNS.get(s, 0) for s in each.subtypes))
        for pair, each in gene_edges(pathway).items()
    ]


def spia_edges(pathway: Pathway) -> list[SignedEdge]:
    """SPIA's reading: the last labelled relation of each pair of entries, if it knows the label."""
    if pathway.has_reactions:
        raise Unusable("its diagram has metabolic reactions")
    genes = {entry.id: entry.genes for entry in pathway.entries}
    last = {each[:2]: each.subtypes for each in pathway.relations if each.subtypes}
    edges = set()
    for (source, target), subtypes in last.items():
        joined = "_".join(sorted(subtypes))
        for label in SPIA_WEIGHTS.keys() & _SPIA_REWRITES.get(joined, [joined]):
            pairs = product(genes.get(source, ()), genes.get(target, ()))
            edges |= {SignedEdge(*pair, label, SPIA_WEIGHTS[label]) for pair in pairs}
    if not any(edge.weight for edge in edges):
        raise Unusable("no gene of its diagram activates or inhibits another")
    return sorted(edges)


def gene_graph(pathway: Pathway) -> NodeGraph:
    """The unsigned graph with a node for each gene."""
    pairs = sorted(gene_edges(pathway))
    return NodeGraph(pairs, {gene: (gene,) for gene in _endpoints(pairs)})


def entry_graph(pathway: Pathway) -> NodeGraph:
    """The unsigned graph with a node for each gene entry, which may hold several genes."""
    pairs = sorted({pair for pair, _ in _box_relations(pathway)})
    if not pairs:
        raise Unusable(NO_EDGE)
    genes = {entry.id: tuple(sorted(entry.genes)) for entry in pathway.entries}
    return NodeGraph(pairs, {node: genes[node] for node in _endpoints(pairs)})


def _endpoints(pairs: list[Pair]) -> list[str]:
    return sorted({end for pair in pairs for end in pair})
