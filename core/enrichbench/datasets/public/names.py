"""The names that can be fetched, and their files in the cache. Nothing here downloads."""

import re
from pathlib import Path

from enrichbench.datasets.public.store import stored
from enrichbench.io.gene_ids.organisms import HUMAN, MOUSE, Organism

# The organisms whose GEO series can be converted, by each of their names.
ORGANISMS = {
    alias.lower(): each
    for each in (HUMAN, MOUSE)
    for alias in (each.code, each.common, each.species, str(each.taxon))
}
# Each folder here is a suite's recipe, and each YAML file the catalogue of a paper's suite.
CATALOGUES = Path(__file__).parent / "catalogues"
SUITES = tuple(sorted(path.stem for path in CATALOGUES.glob("[a-z]*")))
# For each kind of resource, the file in the cache that each name stands for.
RESOURCES = {
    "sets": {
        "kegg": "kegg.gmt",
        "reactome": "reactome.gmt",
        "wikipathways": "wikipathways.gmt",
        "go-bp": "go-bp.gmt",
    },
    "topology": {"kegg": "kegg-kgml.zip"},
    "classes": {"kegg-classes": "kegg-classes.json"},
    "network": {
        "string": "string.tsv.gz",
        "funcoup": "funcoup.tsv.gz",
        "humannet": "humannet.tsv.gz",
    },
    "ontology": {"go": "go-basic.obo"},
    "annotations": {"gene2go": "gene2go.tsv.gz"},
    "genes": {"genes": "gene_info.gz"},
}
SERIES = re.compile(r"(GSE\d+)(?:-(GPL\d+))?")


def resource_file(kind: str, name: str, organism: Organism) -> Path:
    return stored("all" if kind == "ontology" else organism.code, RESOURCES[kind][name])


def suite_file(name: str) -> Path:
    return stored("suites", name, "suite.yaml")
