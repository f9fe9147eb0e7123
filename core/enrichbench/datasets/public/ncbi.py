"""NCBI's tables of genes and of their GO terms."""

from functools import partial
from pathlib import Path

from enrichbench.datasets.public import names, replies, store
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_bytes
from enrichbench.io.gene_ids.organisms import Organism
from enrichbench.io.gene_ids.species import SPECIES
from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ, LOCUS, SYMBOL
from enrichbench.io.gene_ids.table_reader import read_gene_table

BASE = "https://ftp.ncbi.nlm.nih.gov/gene/DATA"


def gene_info(web: Web, organism: Organism, path: Path) -> Origin:
    """Write the organism's table of genes, with their symbols and other ids."""
    name = f"{organism.species.replace(' ', '_')}.gene_info.gz"
    return _of_organism(web, f"{BASE}/GENE_INFO/{organism.ncbi_folder}/{name}", organism, path)


def gene2go(web: Web, organism: Organism, path: Path) -> Origin:
    """Write the organism's rows of the table of GO terms, which is one for all species."""
    return _of_organism(web, f"{BASE}/gene2go.gz", organism, path)


def _of_organism(web: Web, url: str, organism: Organism, path: Path) -> Origin:
    content, origin = web.get(url, partial(_rows_of, organism=organism))
    write_bytes(content, path)
    return origin


def _rows_of(path: Path, organism: Organism) -> bytes:
    """A table's header, and the rows of this organism."""
    starts = tuple(b"%d\t" % taxon for taxon in (organism.taxon, organism.strain_taxon) if taxon)
    with replies.opened(path) as stream:
        header = stream.readline()
        if not header.startswith(b"#tax_id\tGeneID\t"):
            raise ValueError("it does not start with the columns #tax_id and GeneID")
        if not (rows := [line for line in stream if line.startswith(starts)]):
            raise ValueError(f"it has no row of taxon {organism.taxon}")
    return b"".join([header, *rows])


def entrez_ids(web: Web, organism: Organism) -> tuple[dict[str, str], Origin]:
    """The Entrez id of each Entrez id, Ensembl id, symbol and synonym that means one gene only."""
    path = names.resource_file("genes", "genes", organism)
    origin = store.ensure(path, partial(gene_info, web, organism))
    table = read_gene_table(path)
    found = table.as_dict(ENSEMBL, ENTREZ) | table.as_dict(SYMBOL, ENTREZ, with_aliases=True)
    if organism.common not in SPECIES:
        # For yeast and plants, the locus tag is the Ensembl id.
        found = table.as_dict(LOCUS, ENTREZ) | found
    return found | table.as_dict(ENTREZ, ENTREZ), origin
