"""The services' real files, through the local server, into datasets that `run` accepts."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import enrichbench
from datasets.public import services
from datasets.public.services import UPSTREAM
from enrichbench.datasets.public import catalogue, gemma, github, labels, names, plans
from enrichbench.datasets.public.catalogue import Catalogue, PaperDataset, PaperFacts
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.suite import load_suite
from support import SHARED

pytestmark = pytest.mark.shared
DATA = SHARED / "data"
PINNED = dict(github.SHA256)


@cache
def probes():
    return pd.read_csv(DATA / "annotation" / "hgu133a.tsv.gz", sep="\t", dtype=str).values.tolist()


@pytest.fixture(autouse=True)
def _knowledge(mirror, monkeypatch):
    rows = (line.split("\t") for line in (DATA / "genesets/kegg-hsa.gmt").read_text().splitlines())
    wanted = ("hsa05414", "hsa05215", "hsa05323", "hsa04012", "hsa03030", "hsa04610")
    services.knowledge(mirror, monkeypatch, {row[0]: row[2:] for row in rows if row[0] in wanted})


def one_dataset(monkeypatch, service, entry):
    whole = Catalogue(service=service, networks=(), datasets={})
    monkeypatch.setattr(plans, "read_catalogue", lambda _: (whole, [entry]))


def gene_statistics(folder):
    values = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0)
    groups = pd.read_csv(folder / "samples.tsv", sep="\t", index_col=0)["group"]
    case, control = (values[groups.index[groups == each]] for each in ("case", "control"))
    return pd.Series(stats.ttest_ind(case, control, axis=1).statistic, values.index), groups


def assert_like_the_copy(suite, name):
    ours, our_groups = gene_statistics(names.suite_file(suite).with_name(name))
    theirs, their_groups = gene_statistics(DATA / "expression" / name)
    assert our_groups.to_dict() == their_groups.to_dict()
    assert set(ours.index) == set(theirs.index)
    # The copy is rounded to two decimals.
    assert ours.corr(theirs) > 0.999
    assert (ours - theirs).abs().quantile(0.99) < 0.2


def assert_runs(suite):
    board = enrichbench.run(suite, methods="fisher", protocols="observed", jobs=1)
    assert board.set_index("method").at["fisher", "coverage"] > 0


def test_bioconductor(mirror, monkeypatch):
    files = {f"data/{path.name}": path.read_bytes() for path in UPSTREAM.glob("bioconductor/*")}
    services.package(mirror, monkeypatch, "KEGGdzPathwaysGEO", files)
    rows = [*probes(), ("AFFX-BioB-5_at", "1"), ("AFFX-BioB-5_at", "2"), ("AFFX-BioB-M_at", None)]
    database = {"inst/extdata/hgu133a.sqlite": services.array_database(rows)}
    services.package(mirror, monkeypatch, "hgu133a.db", database, depot=True)
    originals = {
        "related": DATA / "truth" / "disease-pathway-network.tsv",
        "relevance": UPSTREAM / "github" / "malacards-KEGG.rds",
        "disease_codes": UPSTREAM / "github" / "GseId2Disease.txt",
    }
    monkeypatch.setattr(github, "SHA256", PINNED)
    for key, path in originals.items():
        mirror.serve(f"raw.githubusercontent.com/{github.FILES[key]}", path.read_bytes())
    services.limit_suite(monkeypatch, "GSE3585", "GSE6956AA", "GSE781")
    table = enrichbench.fetch("geo2kegg").set_index("name")
    assert "holds no data/GSE781.rda" in table.at["GSE781", "detail"]
    assert list(table.index[table["status"] != "ready"]) == ["GSE781"]
    assert_like_the_copy("geo2kegg", "GSE3585")
    folder = names.suite_file("geo2kegg").parent
    for ours, theirs in (("relevance", "kegg"), ("disease_codes", "datasets")):
        found = pd.read_csv(folder / f"{ours}.tsv", sep="\t")
        expected = pd.read_csv(DATA / "truth" / f"malacards-{theirs}.tsv", sep="\t")
        pd.testing.assert_frame_equal(found, expected[found.columns])
    suite = load_suite("geo2kegg")
    assert [dataset.design.blocked for dataset in suite.datasets] == [False, True]
    assert "related" in set(suite.truth["kind"]) and len(suite.relevance)
    assert_runs("geo2kegg")


def test_geo(mirror, monkeypatch):
    name = "GSE55235_series_matrix.txt.gz"
    services.series_files(mirror, "GSE55235", {name: (UPSTREAM / "geo" / name).read_bytes()})
    services.annotation(mirror, probes())
    entry = next(e for e in catalogue.read_catalogue("buzzao2024")[1] if e.name == "GSE55235")
    one_dataset(monkeypatch, "geo", entry)
    assert_runs("ho2021")
    assert_like_the_copy("ho2021", "GSE55235")


def test_gemma(mirror, monkeypatch):
    design = (UPSTREAM / "gemma" / "GSE2018-design.head.tsv").read_text()
    matrix = (UPSTREAM / "gemma" / "GSE2018-data-processed.head.tsv").read_text()
    services.gemma(mirror, "GSE2018", design, matrix)
    services.kegg(mirror, {"hsa05330": [780, 5982, *range(1, 20)], "hsa00010": [7849, *range(30)]})
    entry = PaperDataset("GSE2018", "Rejection", "hsa05330", "transplant", PaperFacts(sizes=(2, 8)))
    one_dataset(monkeypatch, "gemma", entry)
    assert_runs("buzzao2024")
    folder = names.suite_file("buzzao2024").with_name("GSE2018")
    values = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0)
    assert values.at[780, "GSM36456"] == 7.6721 and values.at[5982, "GSM36451"] == 6.7775
    assert 3311 not in values.index


@pytest.mark.parametrize(
    ("name", "words", "where", "sizes"),
    [
        ("GSE26927", "parkinson", ["substantia nigra"], (12, 8)),
        ("GSE19420", r"\bT2DM\b", ["N/A|: 0 weeks"], (10, 12)),
    ],
)
def test_gemma_s_longer_designs(mirror, name, words, where, sizes):
    design = (UPSTREAM / "gemma" / f"{name}-design.tsv").read_text()
    assays = [line.split("\t")[0] for line in design.splitlines() if line.startswith(name)]
    matrix = [("Probe", "NCBIid", *assays), ("p", 1, *np.ones(len(assays)))]
    services.gemma(mirror, name, design, services.text(matrix))
    metadata = gemma.study(Web(), name).metadata
    found = labels.derived(
        metadata, PaperDataset(name, "", "", words, PaperFacts(sizes=sizes, where=where))
    )
    roles = labels.descriptions(metadata).str.contains("reference_subject_role")
    assert (roles[found.index] == (found["group"] == "control")).all()
    with pytest.raises(labels.Unresolved):
        labels.derived(metadata, PaperDataset(name, "", "", words, PaperFacts(sizes=sizes)))
