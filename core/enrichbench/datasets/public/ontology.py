"""The Gene Ontology, and its biological processes as gene sets."""

import re
from functools import partial
from pathlib import Path

from enrichbench.datasets.public import names, ncbi, replies, store
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_bytes, write_gmt
from enrichbench.io.gene_ids.organisms import Organism
from enrichbench.io.ontology import read_ontology

URL = "https://current.geneontology.org/ontology/go-basic.obo"
SET_SIZES = range(5, 501)


def go(web: Web, organism: Organism, path: Path) -> Origin:
    """Write the ontology, which is the same for every organism."""
    (content, release), origin = web.get(URL, _obo)
    write_bytes(content, path)
    return Origin(origin.source, release or origin.release, origin.checksum)


def _obo(path: Path) -> tuple[bytes, str | None]:
    """The content of an OBO file, and the release that it names."""
    rows = list(replies.lines(path))
    # Relations are defined after the last term, so a file without them was cut.
    if not {"[Term]", "[Typedef]"} <= set(rows):
        raise ValueError("it is not a whole OBO file")
    versions = (row.partition(": ")[2] for row in rows if row.startswith("data-version: "))
    return path.read_bytes(), next(versions, None)


def processes(web: Web, organism: Organism, path: Path) -> Origin:
    """Write GO's processes as sets. A term holds the genes of its kinds and parts too."""
    terms = names.resource_file("ontology", "go", organism)
    annotations = names.resource_file("annotations", "gene2go", organism)
    origins = [
        store.ensure(terms, partial(go, web, organism)),
        store.ensure(annotations, partial(ncbi.gene2go, web, organism)),
    ]
    ontology = read_ontology(terms)
    titles = dict(re.findall(r"^id: (\S+)\nname: (.+)", terms.read_text("utf-8"), re.MULTILINE))
    table = replies.table(replies.lines(annotations))
    table = table[~table["Qualifier"].str.upper().str.startswith("NOT")]
    members: dict[str, set[str]] = {
        term: set() for term in ontology.parents if ontology.aspects[term] == "biological_process"
    }
    for term, gene in table.loc[table["GO_ID"].isin(members), ["GO_ID", "GeneID"]].to_numpy():
        members[term].add(gene)
    # Parents come before their children, so in reverse a term is whole before it is passed up.
    for term in reversed(members):
        for parent, relation in ontology.parents[term]:
            if relation in ("is_a", "part_of") and parent in members:
                members[parent] |= members[term]
    write_gmt({t: genes for t, genes in members.items() if len(genes) in SET_SIZES}, titles, path)
    return Origin.joined(origins)
