"""Sets, topology, networks and annotations by name."""

import logging
from collections.abc import Callable
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import kegg, names, ncbi, networks, ontology, pathways, store
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.io.gene_ids.organisms import Organism
from enrichbench.io.gene_ids.species import SPECIES

log = logging.getLogger(__name__)

# For each kind and name, the function that downloads it and writes its file.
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
    """The resource's file in the cache, which is downloaded unless it is there."""
    path = names.resource_file(kind, name, organism)
    # The terms are shown before the first of KEGG's files for this organism.
    if name == "kegg" and not any(path.parent.glob("kegg*")):
        log.warning(kegg.TERMS)
    store.ensure(path, lambda target: CLIENTS[kind, name](web or Web(), organism, target))
    if kind in ("sets", "topology") and organism.common not in SPECIES:
        # The package has no whole table of this organism's genes, to match ids and show symbols.
        try:
            obtain("genes", "genes", organism, web)
        except EnrichbenchError as error:
            log.warning("going on without NCBI's table of %s genes: %s", organism.common, error)
    return path
