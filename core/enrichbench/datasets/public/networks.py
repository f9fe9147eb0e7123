"""STRING, FunCoup and HumanNet, at the versions and cut-offs of Buzzao 2024, in Entrez ids."""

import logging
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import ncbi, replies
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_table
from enrichbench.io.gene_ids.organisms import HUMAN, Organism

log = logging.getLogger(__name__)
Links = list[tuple[str, str]]

STRING_VERSION = "11.5"
STRING_SCORE = 800
STRING_ENTREZ_SOURCES = ("Ensembl_HGNC_Entrez_Gene_ID", "Ensembl_HGNC_entrez_id")
FUNCOUP_CONFIDENCE = 0.8
HUMANNET_LINKS = 225_099


def string(web: Web, organism: Organism, path: Path) -> Origin:
    """Write STRING's strong links, ids_origin by its own Entrez ids (human only) or by symbol."""

    def url(kind: str) -> str:
        name = f"protein.{kind}.v{STRING_VERSION}"
        return f"https://stringdb-downloads.org/download/{name}/{organism.taxon}.{name}.txt.gz"

    release = f"STRING {STRING_VERSION}"
    links, links_origin = web.get(url("links"), _string_links, release=release)
    symbols, symbols_origin = web.get(url("info"), _string_symbols, release=release)
    entrez, ids_origin = ncbi.entrez_ids(web, organism)
    genes = {protein: entrez[symbol] for protein, symbol in symbols.items() if symbol in entrez}
    origins = [links_origin, symbols_origin, ids_origin]
    if organism == HUMAN:
        strings_own_ids, aliases_origin = web.get(url("aliases"), _string_genes, release=release)
        genes |= strings_own_ids
        origins.append(aliases_origin)
    _write_links(links, genes, path)
    return Origin.joined(origins)


def _string_links(path: Path) -> Links:
    rows = (line.split(" ") for line in replies.lines(path))
    if next(rows) != ["protein1", "protein2", "combined_score"]:
        raise ValueError("its columns are not protein1, protein2 and combined_score")
    return [(a, b) for a, b, score in rows if int(score) >= STRING_SCORE]


def _string_symbols(path: Path) -> dict[str, str]:
    table = replies.table(replies.lines(path))
    return dict(zip(table.iloc[:, 0], table["preferred_name"], strict=True))


def _string_genes(path: Path) -> dict[str, str]:
    rows = (line.split("\t") for line in replies.lines(path))
    pairs = [row for row in rows if row[2] in STRING_ENTREZ_SOURCES]
    return replies.unambiguous((row[0] for row in pairs), (row[1] for row in pairs))


def funcoup(web: Web, organism: Organism, path: Path) -> Origin:
    """Write FunCoup's confident links."""
    genus, species = organism.species.split()
    url = f"https://funcoup.org/download/archive&FC5.0_{genus[0]}.{species}_compact.gz"
    links, links_origin = web.get(url, _funcoup_links, release="FunCoup 5.0")
    entrez, ids_origin = ncbi.entrez_ids(web, organism)
    _write_links(links, entrez, path)
    return Origin.joined([links_origin, ids_origin])


def _funcoup_links(path: Path) -> Links:
    rows = (line.split("\t") for line in replies.lines(path))
    if next(rows)[:4] != ["#0:PFC", "1:FBS_max", "2:Gene1", "3:Gene2"]:
        raise ValueError("its columns are not those of FunCoup 5")
    return [(row[2], row[3]) for row in rows if float(row[0]) >= FUNCOUP_CONFIDENCE]


def humannet(web: Web, organism: Organism, path: Path) -> Origin:
    """Write HumanNet's best links, which are in Entrez ids already."""
    if organism != HUMAN:
        raise EnrichbenchError(f"humannet has no {organism.common} network; use string or funcoup")
    url = "https://www.inetbio.org/humannetv3/networks/HumanNet-XC.tsv.gz"
    links, origin = web.get(url, _humannet_links, release="HumanNet v3 XC")
    _write_links(links, {gene: gene for link in links for gene in link}, path)
    return origin


def _humannet_links(path: Path) -> Links:
    rows = (line.split("\t") for line in replies.lines(path))
    scored = sorted(((a, b, float(score)) for a, b, score in rows), key=lambda link: -link[2])
    return [(a, b) for a, b, _ in scored[:HUMANNET_LINKS]]


def _write_links(links: Links, genes: Mapping[str, str], path: Path) -> None:
    """Write each link between two different genes once. `genes` has the nodes' Entrez ids."""
    known = [(genes[a], genes[b]) for a, b in links if a in genes and b in genes]
    pairs = sorted({(min(a, b), max(a, b)) for a, b in known if a != b})
    if not pairs:
        raise EnrichbenchError(f"{path.name}: the download has no strong link between known genes")
    lost = {end for link in links for end in link} - genes.keys()
    log.info("  %d links; %d nodes without an Entrez id were dropped", len(pairs), len(lost))
    write_table(pd.DataFrame(pairs, columns=["a", "b"]), path)
