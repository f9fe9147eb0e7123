"""Other species, against replies in each service's format."""

import numpy as np
import pandas as pd
import pytest

import enrichbench
from datasets.public import services
from datasets.public.services import GENE_HEADER, NCBI, packed, text
from enrichbench import EnrichbenchError
from enrichbench.io.gene_ids.organisms import organism_named
from enrichbench.io.gene_ids.species import Naming, carried_table
from support import SHARED

GENES = range(100, 160)
ENTREZ = "9000{}"
# Each organism's file and taxon at NCBI; and the forms of its own id, locus tag and links.
FORMS = {
    "rat": ("Mammalia/Rattus_norvegicus", 10116, "ENSRNOG99000000{}", "-", "RGD:1|Ensembl:{}"),
    "zebrafish": (
        *("Non-mammalian_vertebrates/Danio_rerio", 7955),
        *("ENSDARG99000000{}", "-", "ZFIN:ZDB-GENE-1-1|Ensembl:{}"),
    ),
    "fly": ("Invertebrates/Drosophila_melanogaster", 7227, "FBgn9000{}", "Dmel_CG{}", "FLYBASE:{}"),
    "worm": (
        *("Invertebrates/Caenorhabditis_elegans", 6239),
        *("WBGene99000{}", "CELE_F1A.{}", "WormBase:{}"),
    ),
    "yeast": ("Fungi/Saccharomyces_cerevisiae", 559292, "YAL{}C", "YAL{}C", "SGD:S1"),
    "Arabidopsis": ("Plants/Arabidopsis_thaliana", 3702, "AT1G01{}", "AT1G01{}", "TAIR:{}"),
}


def serve(mirror, name):
    """The first twenty genes are a set in every collection. The last thirty have no name."""
    file, taxon, own, tag, links = FORMS[name]
    organism, members = organism_named(name), [ENTREZ.format(n) for n in GENES[:20]]
    rows = [
        (taxon, ENTREZ.format(n), symbol(name, n), tag.format(n), "-", links.format(own.format(n)))
        for n in GENES
    ]
    mirror.serve(f"{NCBI}/gene/DATA/GENE_INFO/{file}.gene_info.gz", packed([GENE_HEADER, *rows]))
    in_kegg = [(ENTREZ if tag == "-" else tag).format(n) for n in GENES]
    pathways = {f"{organism.code}00010": in_kegg[:20], f"{organism.code}00020": in_kegg[20:]}
    services.kegg(mirror, pathways, organism.code, f"{organism.species} (a name)")
    rows = [(gene, "R-XXX-1", "", "Title", "IEA", organism.species) for gene in members]
    mirror.serve("download.reactome.org/96/NCBI2Reactome_All_Levels.txt", text(rows))
    gmt = f"wikipathways-20260810-gmt-{file.partition('/')[2]}.gmt"
    mirror.serve("data.wikipathways.org/current/gmt/", f'<html><a href="{gmt}">x</a></html>')
    mirror.serve(f"data.wikipathways.org/20260810/gmt/{gmt}", text([("T%r%WP1%s", "u", *members)]))
    term = "[Term]\nid: GO:{}\nname: term\nnamespace: biological_process\n"
    obo = [term.format(0), term.format(1) + "is_a: GO:0\n", "[Typedef]\nid: part_of"]
    mirror.serve("current.geneontology.org/ontology/go-basic.obo", text(obo))
    header = "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory"
    rows = [(taxon, gene, "GO:1", "IDA", "-", "term", "-", "Process") for gene in members]
    mirror.serve(f"{NCBI}/gene/DATA/gene2go.gz", packed([header, *rows]))


def symbol(name, number):
    tag = FORMS[name][3]
    if number in GENES[:30]:
        return f"name{number}"
    return f"LOC{number}" if tag == "-" else tag.rpartition("_")[2].format(number)


def ranking(genes, raised):
    scores = np.random.default_rng(1).normal(size=len(genes))
    return pd.Series(scores + 4 * pd.Index(genes).isin(raised), genes)


@pytest.mark.parametrize("ids", ["own", "symbols"])
@pytest.mark.parametrize("name", FORMS)
def test_every_collection_is_fetched_matched_and_shown_in_symbols(mirror, name, ids):
    serve(mirror, name)
    symbols = [symbol(name, n) for n in GENES]
    genes = symbols if ids == "symbols" else [FORMS[name][2].format(n) for n in GENES]
    sets = ["kegg", "go-bp", "wikipathways"] + ([] if name == "Arabidopsis" else ["reactome"])
    results = enrichbench.analyze(ranking(genes, genes[:20]), sets, organism=name)
    assert results.groupby("collection")["size"].min().to_dict() == dict.fromkeys(sets, 20)
    assert results["size"].max() == 40
    assert set(results.genes["symbol"]) == set(symbols)


def test_what_a_maker_lacks_is_refused_before_any_download(mirror):
    with pytest.raises(EnrichbenchError, match="Reactome has no pathways of Arabidopsis"):
        enrichbench.fetch("reactome", organism="ath")
    yeast = [f"YAL{n}C" for n in GENES]
    with pytest.raises(EnrichbenchError, match=r"no orthologues of them in yeast.*go-bp"):
        enrichbench.analyze(ranking(yeast, []), "hallmark")
    assert mirror.asked == []


@pytest.mark.parametrize("typed", ["dme", "Fly", "7227", "D. melanogaster", "drosophila"])
def test_an_organism_has_several_names(typed):
    assert organism_named(typed).species == "Drosophila melanogaster"


@pytest.mark.parametrize("column", ["entrez", "symbol", "ensembl"])
@pytest.mark.parametrize(
    ("name", "gene"), [("rat", "Sdhb"), ("zebrafish", "sdhb"), ("fly", "SdhB"), ("worm", "sdhb-1")]
)
def test_hallmark_serves_an_animal_offline(mirror, name, gene, column):
    target = "HALLMARK_OXIDATIVE_PHOSPHORYLATION"
    human = enrichbench.read_sets("hallmark").as_dict()[target]
    raised = Naming("human", "entrez").translate(human, Naming(name, column))
    genes = carried_table(name).columns[column].distinct()
    # FlyBase's ids and their like show the species by themselves.
    organism = None if column == "ensembl" else name
    results = enrichbench.analyze(ranking(genes, raised), "hallmark", organism=organism)
    first = results.findings.iloc[0]
    assert first["gene_set"] == target and first["size"] > 130
    assert gene in set(results.genes["symbol"][results.genes["gene"].isin(raised)])
    assert mirror.asked == []


def test_hallmark_reaches_locus_tags_through_ncbis_table(mirror):
    entrez = carried_table("fly").columns["entrez"].distinct()
    rows = [(7227, gene, f"name{gene}", f"Dmel_CG9{gene}", "-", "-") for gene in entrez]
    address = f"{NCBI}/gene/DATA/GENE_INFO/{FORMS['fly'][0]}.gene_info.gz"
    mirror.serve(address, packed([GENE_HEADER, *rows]))
    enrichbench.fetch("genes", organism="fly")
    by_tag, by_entrez = (
        enrichbench.analyze(ranking(genes, []), "hallmark", organism="fly").set_index("gene_set")
        for genes in ([f"CG9{gene}" for gene in entrez], entrez)
    )
    assert by_tag["size"].to_dict() == by_entrez["size"].to_dict()


@pytest.mark.shared
def test_fly_counts_with_the_real_sets_of_wikipathways(mirror):
    job, species = SHARED / "data" / "jobs" / "pasilla", SHARED / "data" / "species"
    results = enrichbench.analyze(
        job / "counts.tsv.gz",
        species / "wikipathways-dme.gmt",
        samples=job / "samples.tsv.gz",
        case="treated",
        control="untreated",
    )
    assert results["p_value"].notna().sum() > 10
    assert any("fetch genes --organism fly" in notice for notice in results.notices)
    assert results.genes.set_index("gene").loc["FBgn0261552", "symbol"] == "ps"
