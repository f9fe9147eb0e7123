"""The gene sets of Reactome and WikiPathways, in Entrez ids."""

import logging
import zipfile
from collections import defaultdict
from functools import partial
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import ncbi, replies
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_gmt
from enrichbench.io.gene_ids.organisms import ARABIDOPSIS, HUMAN, Organism

log = logging.getLogger(__name__)
# The members and the title of each set, by its id.
Sets = tuple[dict[str, list[str]], dict[str, str]]

REACTOME_RELEASE = 96
WIKIPATHWAYS = "https://data.wikipathways.org"


def reactome(web: Web, organism: Organism, path: Path) -> Origin:
    """Write Reactome's sets: from its GMT for human, else from its table of genes and pathways."""
    if organism == ARABIDOPSIS:
        raise EnrichbenchError(
            f"Reactome has no pathways of {organism.common}; use go-bp, kegg or wikipathways"
        )
    base, release = f"https://download.reactome.org/{REACTOME_RELEASE}", str(REACTOME_RELEASE)
    if organism != HUMAN:
        parse = partial(_reactome_table, species=organism.species)
        sets, origin = web.get(f"{base}/NCBI2Reactome_All_Levels.txt", parse, release=release)
        write_gmt(*sets, path)
        return origin
    url = f"{base}/ReactomePathways.gmt.zip"
    (symbols, titles), origin = web.get(url, _reactome_gmt, release=release)
    entrez, mapped = ncbi.entrez_ids(web, organism)
    lost = {gene for genes in symbols.values() for gene in genes} - entrez.keys()
    log.info("  %d symbols without an Entrez id were dropped", len(lost))
    members = {name: [entrez[g] for g in genes if g in entrez] for name, genes in symbols.items()}
    write_gmt(members, titles, path)
    return Origin.joined([origin, mapped])


def _reactome_gmt(path: Path) -> Sets:
    with zipfile.ZipFile(path) as archive:
        text = archive.read("ReactomePathways.gmt").decode()
    members, titles = {}, {}
    for title, name, *genes in (line.split("\t") for line in text.splitlines() if line):
        members[name], titles[name] = genes, title.strip()
    return members, titles


def _reactome_table(path: Path, species: str) -> Sets:
    """One species' sets. A few rows have a sequence's accession in place of a gene's id."""
    members, titles = defaultdict(list), {}
    for gene, name, _, title, _, of_species in (line.split("\t") for line in replies.lines(path)):
        if of_species == species and gene.isdigit():
            members[name].append(gene)
            titles[name] = title.strip()
    return members, titles


def wikipathways(web: Web, organism: Organism, path: Path) -> Origin:
    """Write the sets of the current release, as dated ones are withdrawn after a year."""
    ending = f"-gmt-{organism.species.replace(' ', '_')}.gmt"
    parse = replies.listed(rf"wikipathways-(\d{{8}}){ending}")
    dates, _ = web.get(f"{WIKIPATHWAYS}/current/gmt/", parse, listing=True, keep=False)
    url = f"{WIKIPATHWAYS}/{dates[-1]}/gmt/wikipathways-{dates[-1]}{ending}"
    sets, origin = web.get(url, _wikipathways_gmt, release=dates[-1])
    write_gmt(*sets, path)
    return origin


def _wikipathways_gmt(path: Path) -> Sets:
    members, titles = {}, {}
    for label, _, *genes in (line.split("\t") for line in replies.lines(path) if line):
        title, _, name, _ = label.rsplit("%", 3)
        members[name], titles[name] = list(filter(None, genes)), title
    return members, titles
