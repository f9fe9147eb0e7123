"""NCBI's tables of genes and of their GO terms."""

from functools import partial
from pathlib import Path

from enrichbench.datasets.public import names, replies, store
from enrichbench.datasets.public.names import Organism
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_bytes
from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ, SYMBOL
from enrichbench.io.gene_ids.table_reader import read_gene_table

BASE = "https://ftp.ncbi.nlm.nih.gov/gene/DATA"


def gene_info(web: Web, organism: Organism, path: Path) -> Origin:
    url = f"{BASE}/GENE_INFO/Mammalia/{organism.species.replace(' ', '_')}.gene_info.gz"
    return _of_organism(web, url, organism, path)


def gene2go(web: Web, organism: Organism, path: Path) -> Origin:
    return _of_organism(web, f"{BASE}/gene2go.gz", organism, path)


def _of_organism(web: Web, url: str, organism: Organism, path: Path) -> Origin:
    content, origin = web.get(url, partial(_rows_of, taxon=organism.taxon))
    write_bytes(content, path)
    return origin


def _rows_of(path: Path, taxon: int) -> bytes:
    start = f"{taxon}\t".encode()
    with replies.opened(path) as stream:
        header = stream.readline()
        if not header.startswith(b"#tax_id\tGeneID\t"):
            raise ValueError("it does not start with the columns #tax_id and GeneID")
        if not (rows := [line for line in stream if line.startswith(start)]):
            raise ValueError(f"it has no row of taxon {taxon}")
    return b"".join([header, *rows])


def entrez_ids(web: Web, organism: Organism) -> tuple[dict[str, str], Origin]:
    """The Entrez id of each Entrez id, Ensembl id, symbol and synonym that means one gene only."""
    path = names.resource_file("genes", "genes", organism)
    origin = store.ensure(path, partial(gene_info, web, organism))
    table = read_gene_table(path)
    found = table.as_dict(ENSEMBL, ENTREZ) | table.as_dict(SYMBOL, ENTREZ, with_aliases=True)
    return found | table.as_dict(ENTREZ, ENTREZ), origin
