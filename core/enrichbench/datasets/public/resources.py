"""Sets, topology, networks and annotations by name."""

import logging
from collections.abc import Callable
from pathlib import Path

from enrichbench.datasets.public import kegg, names, ncbi, networks, ontology, pathways, store
from enrichbench.datasets.public.names import Organism
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web

log = logging.getLogger(__name__)

CLIENTS: dict[tuple[str, str], Callable[[Web, Organism, Path], Origin]] = {
    ("sets", "kegg"): kegg.sets,
    ("sets", "reactome"): pathways.reactome,
    ("sets", "wikipathways"): pathways.wikipathways,
    ("sets", "go-bp"): ontology.processes,
    ("topology", "kegg"): kegg.topology,
    ("classes", "kegg-classes"): kegg.classes,
    ("network", "string"): networks.string,
    ("network", "funcoup"): networks.funcoup,
    ("network", "humannet"): networks.humannet,
    ("ontology", "go"): ontology.go,
    ("annotations", "gene2go"): ncbi.gene2go,
    ("genes", "genes"): ncbi.gene_info,
}


def obtain(kind: str, name: str, organism: Organism, web: Web | None = None) -> Path:
    path = names.resource_file(kind, name, organism)
    if name == "kegg" and not any(path.parent.glob("kegg*")):
        log.warning(kegg.TERMS)
    store.ensure(path, lambda target: CLIENTS[kind, name](web or Web(), organism, target))
    return path
