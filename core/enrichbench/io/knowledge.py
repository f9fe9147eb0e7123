"""The networks and topology that go with a collection of sets, in the sets' kind of gene id."""

from collections.abc import Mapping
from pathlib import Path

from enrichbench.base.errors import counted
from enrichbench.io.gene_ids.columns import Clues
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.kgml import read_topology, require_pathways
from enrichbench.io.networks import read_network, renamed, require_network_genes
from enrichbench.model import GeneSets, Ids, Knowledge, Topology
from enrichbench.model.arrays import as_ids


def read_knowledge(
    sets: GeneSets,
    topology_path: Path | None,
    network_paths: Mapping[str, Path],
    min_score: float | None = None,
    matcher: Matcher | None = None,
    log: ImportLog | None = None,
) -> Knowledge:
    matcher, log = matcher or Matcher(sets.genes, "the sets"), log or ImportLog()
    topology = None
    if topology_path is not None:
        topology = read_topology(topology_path)
        if not topology.pathways.keys().isdisjoint(sets.names):
            topology = _matched_topology(topology, str(topology_path), matcher, log)
        require_pathways(topology, sets, str(topology_path))
    networks = {}
    for name, path in network_paths.items():
        network = read_network(path, min_score, log, Clues(lambda: matcher.genes))
        genes = _matched(network.genes, str(path), matcher, log)
        networks[name] = network if genes is network.genes else renamed(genes, network.links)
        require_network_genes(networks[name], sets, str(path))
    return Knowledge(sets, topology, networks)


def _matched(genes: Ids, source: str, matcher: Matcher, log: ImportLog) -> Ids:
    # These genes are not the data's, so their losses stay out of its counts.
    apart = ImportLog()
    matched = matcher.matched(genes, source, apart)
    if matched is not genes and matcher.used is None:
        log.notices += apart.notices
    elif matched is not genes:
        merged = (matched != "").sum() - len(set(matched) - {""})
        log.notice(
            source,
            f"its {counted(len(genes), 'gene')} were mapped to the ids of {matcher.source} with "
            f"{matcher.used and matcher.used.name}; "
            f"{apart.dropped.total():,} were lost and {merged:,} merged",
        )
    return matched


def _matched_topology(
    topology: Topology, source: str, matcher: Matcher, log: ImportLog
) -> Topology:
    pathways = topology.pathways
    genes = as_ids(sorted({g for p in pathways.values() for e in p.entries for g in e.genes}))
    if not len(genes) or (matched := _matched(genes, source, matcher, log)) is genes:
        return topology
    ids = dict(zip(genes, matched, strict=True))

    def mapped(members: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(ids[gene] for gene in members if ids[gene]))

    return Topology(
        {
            name: p._replace(entries=tuple(e._replace(genes=mapped(e.genes)) for e in p.entries))
            for name, p in pathways.items()
        }
    )
