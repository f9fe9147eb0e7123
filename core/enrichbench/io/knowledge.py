"""The networks and topology that go with a collection of sets, in the sets' kind of gene id."""

from collections.abc import Mapping
from pathlib import Path

from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.kgml import read_topology, require_pathways
from enrichbench.io.networks import (
    GivenNetwork,
    network_source,
    read_network,
    renamed,
    require_network_genes,
)
from enrichbench.model import Entry, GeneSets, Knowledge, Topology
from enrichbench.model.arrays import as_ids


def read_knowledge(
    sets: GeneSets,
    topology_path: Path | None,
    given_networks: Mapping[str, GivenNetwork],
    min_score: float | None = None,
    matcher: Matcher | None = None,
    log: ImportLog | None = None,
) -> Knowledge:
    """Read the graphs, and bring their genes to the ids of `matcher`, by default the sets' own."""
    matcher, log = matcher or Matcher(sets.genes, "the sets"), log or ImportLog()
    topology = None
    if topology_path is not None:
        topology = read_topology(topology_path)
        # A topology of other sets is refused for that reason, and not for its ids.
        if not topology.pathways.keys().isdisjoint(sets.names):
            topology = _matched_topology(topology, str(topology_path), matcher, log)
        require_pathways(topology, sets, str(topology_path))
    networks = {}
    for name, given in given_networks.items():
        source = network_source(given)
        network = read_network(given, min_score, log, KnownGenes(lambda: matcher.genes))
        genes = matcher.matched_nodes(network.genes, source, log)
        networks[name] = network if genes is network.genes else renamed(genes, network.links)
        require_network_genes(networks[name], sets, source)
    return Knowledge(sets, topology, networks)


def _matched_topology(
    topology: Topology, source: str, matcher: Matcher, log: ImportLog
) -> Topology:
    entries = [entry for pathway in topology.pathways.values() for entry in pathway.entries]
    genes = as_ids(sorted({gene for entry in entries for gene in entry.genes}))
    matched = matcher.matched_nodes(genes, source, log) if len(genes) else genes
    if matched is genes:
        return topology
    new_ids = dict(zip(genes, matched, strict=True))

    def with_new_ids(entry: Entry) -> Entry:
        distinct = dict.fromkeys(new_ids[gene] for gene in entry.genes if new_ids[gene])
        return entry._replace(genes=tuple(distinct))

    return Topology(
        {
            name: pathway._replace(entries=tuple(map(with_new_ids, pathway.entries)))
            for name, pathway in topology.pathways.items()
        }
    )
