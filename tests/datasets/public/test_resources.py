import io
import tarfile
import zipfile

import pytest

import enrichbench
from datasets.public import services
from datasets.public.mirror import Reply
from datasets.public.services import NCBI, UPSTREAM, packed, text
from enrichbench import EnrichbenchError
from enrichbench.datasets.named import cached_gene_table, locate, provenance
from enrichbench.datasets.public import names, networks, replies, resources
from enrichbench.io.kgml import read_topology
from enrichbench.io.sets import read_sets
from support import SHARED

GO = "current.geneontology.org/ontology/go-basic.obo"
GENE2GO = "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory"


def members(name, organism=None):
    sets = read_sets(locate("sets", name, organism)).as_dict()
    return {key: sorted(map(int, genes)) for key, genes in sets.items()}


def links(name, organism=None):
    return list(replies.lines(locate("network", name, organism)))[1:]


def test_every_name_has_a_client():
    listed = {(kind, name) for kind, files in names.RESOURCES.items() for name in files}
    assert listed == set(resources.CLIENTS)


def test_a_path_wins_over_a_name_and_is_never_fetched(mirror, tmp_path):
    (tmp_path / "kegg").write_text("mine")
    assert locate("sets", "kegg", folder=tmp_path) == tmp_path / "kegg"
    assert locate("sets", "absent.gmt", folder=tmp_path) == tmp_path / "absent.gmt"
    assert locate("network", "reactome", folder=tmp_path) == tmp_path / "reactome"
    assert provenance(tmp_path / "kegg") == provenance(tmp_path) == {}
    assert mirror.asked == []


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("keg", {}, "cannot be fetched.*kegg"),
        ("GSE1/../x", {}, "cannot be fetched"),
        ("kegg", {"organism": "dodo"}, "unknown organism"),
        ("kegg", {"labels": "x.tsv"}, "not a suite"),
        ("humannet", {"organism": "mouse"}, "no mouse network"),
        ("geo2kegg", {"organism": "mmu"}, "human datasets"),
    ],
)
def test_a_wrong_request_is_refused_before_any_download(mirror, name, options, message):
    with pytest.raises(EnrichbenchError, match=message):
        enrichbench.fetch(name, **options)
    assert mirror.asked == []


def test_kegg_is_sets_and_topology_with_its_terms_shown_once(mirror, caplog):
    services.kegg(mirror, {"mmu00010": [1, 2], "mmu00020": [2, 3]}, "mmu", "Mus musculus (mouse)")
    mirror.serve("rest.kegg.jp/get/mmu00020/kgml", Reply(status=404))
    assert list(enrichbench.fetch("kegg", organism="mouse")["kind"]) == ["sets", "topology"]
    mirror.asked.clear()
    path = locate("sets", "kegg", "mmu")
    assert path.read_text().splitlines()[0] == "mmu00010\tTitle of mmu00010\t1\t2"
    assert list(read_topology(locate("topology", "kegg", "mmu")).pathways) == ["mmu00010"]
    assert mirror.asked == []
    assert caplog.text.count("academic users") == 1
    assert provenance(path)["release"] == "Release 1.0+/01-02, Jan"
    path.write_text("edited\t\t1\n")
    assert provenance(path) == {}


def test_a_cut_kgml_fails_the_topology_and_the_next_fetch_goes_on_from_there(mirror):
    services.kegg(mirror, {"hsa00010": [1, 2], "hsa00020": [2, 3]})
    mirror.scripts["rest.kegg.jp/get/hsa00020/kgml"].insert(0, Reply("<pathway><entry"))
    with pytest.raises(EnrichbenchError, match="cut short"):
        locate("topology", "kegg")
    assert len(read_topology(locate("topology", "kegg")).pathways) == 2
    assert mirror.asked.count("rest.kegg.jp/get/hsa00010/kgml") == 1


@pytest.mark.parametrize("reply", [Reply(""), Reply("", 400)], ids=["empty", "400"])
def test_one_odd_kegg_reply_costs_only_itself(mirror, reply):
    services.kegg(mirror, {"hsa00010": [1, 2], "hsa00020": [2, 3]})
    for address in ("get/hsa00020/kgml", "info/hsa"):
        mirror.serve(f"rest.kegg.jp/{address}", reply)
    path = locate("topology", "kegg")
    assert list(read_topology(path).pathways) == ["hsa00010"]
    assert provenance(path)["release"].startswith("fetched 20")


@pytest.mark.shared
@pytest.mark.parametrize("listing", ["2019", "2026.head"])
def test_real_kegg_replies(mirror, listing):
    services.kegg(mirror, {"hsa00010": [124, 125]})
    real = (UPSTREAM / "kegg" / f"list-pathway-hsa.{listing}.txt").read_bytes()
    mirror.serve("rest.kegg.jp/list/pathway/hsa", real)
    with tarfile.open(SHARED / "data" / "topology" / "kgml-hsa.tar.gz", "r|gz") as archive:
        mirror.serve("rest.kegg.jp/get/hsa00010/kgml", archive.extractfile(archive.next()).read())
    expected = "hsa00010\tGlycolysis / Gluconeogenesis\t124\t125\n"
    assert locate("sets", "kegg").read_text() == expected
    if listing == "2026.head":
        assert read_topology(locate("topology", "kegg")).pathways["hsa00010"].relations


def test_string_keeps_strong_links_once_and_prefers_its_own_ids(mirror):
    assert cached_gene_table("hsa") is None
    services.gene_info(mirror)
    aliases = [("P3", 777, "Ensembl_HGNC_Entrez_Gene_ID"), ("P1", 999, "Ensembl_PDB")]
    scored = [(1, 2, 800), (2, 1, 800), (1, 4, 799), (2, 3, 999), (1, 100, 999)]
    services.string(mirror, scored, aliases=aliases)
    assert links("string") == ["1\t2", "2\t777"]
    assert next(replies.lines(cached_gene_table("human"))) == services.GENE_HEADER
    assert cached_gene_table("mmu") is cached_gene_table("rno") is None


def test_mouse_networks_are_mapped_by_symbol_and_ensembl_id(mirror):
    services.gene_info(mirror, 10090, "Mus_musculus")
    services.string(mirror, [(5, 6, 900)], taxon=10090)
    rows = [(0.8, 9, "ENSG1", "ENSG2"), (0.79, 9, "ENSG1", "ENSG3"), (1, 9, "ENSG1", "ENSG999")]
    header = "#0:PFC\t1:FBS_max\t2:Gene1\t3:Gene2"
    mirror.serve(
        "funcoup.org/download/archive&FC5.0_M.musculus_compact.gz", packed([header, *rows])
    )
    assert links("string", "mmu") == ["5\t6"]
    assert links("funcoup", "mmu") == ["1\t2"]


def test_humannet_keeps_the_best_links(mirror, monkeypatch):
    monkeypatch.setattr(networks, "HUMANNET_LINKS", 2)
    rows = [(1, 2, 0.5), (3, 4, 10.0), (6, 5, 2.0)]
    mirror.serve("www.inetbio.org/humannetv3/networks/HumanNet-XC.tsv.gz", packed(rows))
    assert links("humannet") == ["3\t4", "5\t6"]


def test_reactome_maps_symbols_and_unambiguous_synonyms(mirror):
    services.gene_info(mirror)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("ReactomePathways.gmt", "Title\tR-HSA-1\tG1\tOLD2\tSHARED\tviral\n")
    address = "download.reactome.org/96/ReactomePathways.gmt.zip"
    mirror.serve(address, content.getvalue()[:-30], content.getvalue())
    with pytest.raises(EnrichbenchError, match="unusable"):
        members("reactome")
    assert members("reactome") == {"R-HSA-1": [1, 2]}
    rows = [(7, "R-MMU-1", "", "T", "IEA", "Mus musculus"), (8, "R-X", "", "T", "", "Bos taurus")]
    mirror.serve("download.reactome.org/96/NCBI2Reactome_All_Levels.txt", text(rows))
    assert members("reactome", "mmu") == {"R-MMU-1": [7]}


@pytest.mark.shared
def test_real_wikipathways(mirror):
    name = "wikipathways-20180810-gmt-Homo_sapiens.gmt"
    mirror.serve("data.wikipathways.org/current/gmt/", f'<html><a href="{name}">x</a></html>')
    real = (UPSTREAM / "wikipathways" / name).read_bytes()
    mirror.serve(f"data.wikipathways.org/20180810/gmt/{name}", real)
    expected = read_sets(SHARED / "data" / "genesets" / "wikipathways-hsa.gmt").as_dict()
    assert members("wikipathways") == {k: sorted(map(int, v)) for k, v in expected.items()}
    assert provenance(locate("sets", "wikipathways"))["release"] == "20180810"


def test_go_terms_inherit_from_kinds_and_parts_but_not_from_regulators(mirror):
    relations = ["", "is_a: GO:0", "relationship: part_of GO:1", "relationship: regulates GO:0"]
    terms = [
        f"[Term]\nid: GO:{n}\nname: term {n}\nnamespace: biological_process\n{relation}\n"
        for n, relation in enumerate(relations)
    ]
    whole = text(["data-version: releases/2024-01-17\nontology: go\n", *terms])
    mirror.serve(GO, whole, whole + "[Typedef]\nid: part_of\n")
    rows = [(9606, 10 * n + i, f"GO:{n}", "IDA", "-") for n in (1, 2, 3) for i in range(3)]
    rows += [(9606, 7, "GO:1", "IDA", "NOT involved_in"), (10090, 8, "GO:1", "IDA", "-")]
    rows = [(*row, "term", "-", "Process") for row in rows]
    mirror.serve(f"{NCBI}/gene/DATA/gene2go.gz", packed([GENE2GO, *rows]))
    with pytest.raises(EnrichbenchError, match="not a whole OBO"):
        members("go-bp")
    inherited = [10, 11, 12, 20, 21, 22]
    assert members("go-bp") == {"GO:0": inherited, "GO:1": inherited}
    assert provenance(locate("ontology", "go"))["release"] == "releases/2024-01-17"
    assert len(list(replies.lines(locate("annotations", "gene2go", "mmu")))) == 2


@pytest.mark.shared
def test_real_go_and_ncbi_replies(mirror):
    mirror.serve(GO, (UPSTREAM / "go" / "goslim_generic.obo").read_bytes())
    rows = [(9606, n, "GO:0006412", "IDA", "-", "translation", "-", "Process") for n in range(5)]
    real = list(replies.lines(UPSTREAM / "ncbi" / "gene2go.2018.head.tsv"))
    mirror.serve(f"{NCBI}/gene/DATA/gene2go.gz", packed([*real, *rows]))
    assert members("go-bp")["GO:0009058"] == [*range(5)]  # translation is a biosynthetic process
    real = list(replies.lines(UPSTREAM / "ncbi" / "Homo_sapiens.gene_info.2025.head.tsv"))
    mirror.serve(f"{NCBI}/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz", packed(real))
    row = "1\t9\tENSG00000121410\tENSG00000175899"
    table = packed(["#0:PFC\t1:FBS_max\t2:Gene1\t3:Gene2", row])
    mirror.serve("funcoup.org/download/archive&FC5.0_H.sapiens_compact.gz", table)
    assert links("funcoup") == ["1\t2"]


@pytest.mark.shared
def test_real_string_replies(mirror, monkeypatch):
    monkeypatch.setattr(networks, "STRING_SCORE", 400)
    services.gene_info(mirror)
    services.string(mirror, [])
    partner = ("9606.ENSP00000493357", 9, "Ensembl_HGNC_entrez_id")
    for kind, more in (("links", []), ("aliases", [partner])):
        real = (UPSTREAM / "string" / f"9606.protein.{kind}.v12.0.head.txt").read_text()
        address = next(each for each in mirror.scripts if f"protein.{kind}" in each)
        mirror.serve(address, packed([*real.splitlines(), *more]))
    assert links("string") == ["381\t9"]
