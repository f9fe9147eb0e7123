import json
import shutil

import pandas as pd
import pytest
from typer.testing import CliRunner

import enrichbench
from datasets.public import services
from datasets.public.mirror import Reply
from datasets.public.services import GEMMA, text
from enrichbench import EnrichbenchError
from enrichbench.cli import make_app
from enrichbench.datasets.named import provenance
from enrichbench.datasets.public import catalogue, gemma, names
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.suite import load_suite

SETS = {"hsa05210": range(1, 21), "hsa05414": range(15, 45), "hsa05221": range(30, 60)}


def states(cases, controls):
    return [("characteristics_ch1", ["state: ill"] * cases + ["state: normal"] * controls)]


def statuses(table):
    return dict(table.loc[table["kind"] == "dataset", ["name", "status"]].to_numpy())


CATALOGUE = """
service: geo
networks: [string]
datasets:
  Acute myeloid leukemia:
    GSE68172: {sizes: [72, 5]}
  Dilated cardiomyopathy:
    GSE3585: {cases: 82386-82392, controls: 82381-82385}
    GSE33970: {sizes: [5, 18]}
    GSE79962: {sizes: [9, 11]}
"""


@pytest.fixture
def paper(mirror, monkeypatch, tmp_path):
    """One dataset with published labels, one derived, one unresolved and one unavailable."""
    services.knowledge(mirror, monkeypatch, SETS)
    (tmp_path / "ho2021.yaml").write_text(CATALOGUE)
    monkeypatch.setattr(catalogue, "CATALOGUES", tmp_path)
    services.series(mirror, "GSE3585", [("title", ["heart"] * 12)], first=82381)
    services.series(mirror, "GSE79962", states(9, 11))
    services.series(mirror, "GSE33970", states(3, 4))
    mirror.serve(services.series_folder("GSE68172"), Reply(status=503))
    return names.suite_file("ho2021").parent


def test_one_failure_loses_no_other_dataset_and_only_it_is_fetched_again(mirror, paper):
    assert statuses(enrichbench.fetch("ho2021")) == {
        "GSE68172": "failed",
        "GSE3585": "ready",
        "GSE33970": "unresolved",
        "GSE79962": "ready",
    }
    assert list(load_suite("ho2021").descriptions["dataset"]) == ["GSE3585", "GSE79962"]
    services.series(mirror, "GSE68172", states(72, 5))
    mirror.asked.clear()
    assert statuses(enrichbench.fetch("ho2021"))["GSE68172"] == "ready"
    assert all("GSE68172" in address for address in mirror.asked)
    assert len(load_suite("ho2021").datasets) == 3


def test_a_suite_is_fetched_on_first_use_and_works_offline_and_elsewhere(
    mirror, paper, tmp_path, caplog
):
    load_suite("ho2021")
    mirror.asked.clear()
    caplog.clear()
    load_suite("ho2021")
    assert "ho2021 is incomplete. Failed: GSE68172" in caplog.text
    shutil.move(paper, tmp_path / "copy")
    shutil.rmtree(tmp_path / "cache")
    suite = load_suite(tmp_path / "copy")
    assert mirror.asked == []
    assert list(suite.truth["gene_set"]) == ["hsa05414"] * 2
    assert suite.knowledge.topology and list(suite.knowledge.networks) == ["string"]
    fetched = {key: provenance(path) for key, path in suite.files.items()}
    assert [key for key in fetched if not fetched[key]] == ["suite", "datasets"]


def test_the_user_s_labels_resolve_a_dataset_for_good(paper, tmp_path):
    enrichbench.fetch("ho2021")
    sheet = pd.read_csv(paper / "unresolved.tsv", sep="\t")
    assert list(sheet["description"])[2:4] == ["state: ill", "state: normal"]
    labels = tmp_path / "labels.tsv"
    sheet.assign(group=sheet["suggestion"][:-1]).to_csv(labels, sep="\t", index=False)
    assert statuses(enrichbench.fetch("ho2021", labels=labels))["GSE33970"] == "ready"
    for dataset, message in (("GSE33970", "keeps its labels.*GSM99"), ("GSE9", "unknown dataset")):
        labels.write_text(f"dataset\tsample\tgroup\n{dataset}\tGSM99\tcase\n")
        with pytest.raises(EnrichbenchError, match=message):
            enrichbench.fetch("ho2021", labels=labels)
    enrichbench.fetch("ho2021")
    assert list(load_suite("ho2021").datasets[1].samples) == [f"GSM{n}" for n in range(1, 7)]
    assert not (paper / "unresolved.tsv").exists()


def test_a_failed_network_is_left_out_and_reported(mirror, paper):
    for address in [each for each in mirror.scripts if "protein.links" in each]:
        mirror.serve(address, "<html>Maintenance</html>")
    table = enrichbench.fetch("ho2021").set_index("name")
    assert table.at["string.tsv.gz", "status"] == "failed"
    assert not load_suite("ho2021").knowledge.networks


def test_the_command_lists_every_part_and_fails_if_one_did(paper):
    result = CliRunner().invoke(make_app(), ["fetch", "ho2021"])
    assert "2 of 4 datasets are ready" in result.output
    assert "the paper has 5 cases and 18 controls; the metadata gives 3 and 4" in result.output
    assert isinstance(result.exception, EnrichbenchError) and "503" in str(result.exception)


def test_ho_s_tcga_groups_are_listed_as_not_fetched(mirror, monkeypatch):
    services.knowledge(mirror, monkeypatch)
    found = list(statuses(enrichbench.fetch("ho2021")).values())
    assert found == ["failed"] * 8 + ["not fetched"] * 8
    with pytest.raises(EnrichbenchError, match="no dataset is ready"):
        load_suite("ho2021")


def test_a_knock_out_needs_labels_and_then_has_its_gene_s_pathways_as_truth(
    mirror, monkeypatch, tmp_path
):
    sets = {"mmu00010": [*range(1, 20), 15903], "mmu00020": range(20, 40)}
    services.kegg(mirror, sets, "mmu", "Mus musculus (mouse)")
    services.gene_info(mirror, 10090, "Mus_musculus")
    services.string(mirror, [(1, 2, 900)], taxon=10090)
    services.limit_suite(monkeypatch, "GSE50933_Id3")
    titles = [("title", ["Ctrl 1", "Ctrl 2", "KO 1", "KO 2"])]
    services.series(mirror, "GSE50933", titles, organism="Mus musculus")
    assert statuses(enrichbench.fetch("nguyen2019-ko")) == {"GSE50933_Id3": "unresolved"}
    sheet = pd.read_csv(names.suite_file("nguyen2019-ko").with_name("unresolved.tsv"), sep="\t")
    sheet.assign(group=sheet["suggestion"]).to_csv(tmp_path / "labels.csv", index=False)
    enrichbench.fetch("nguyen2019-ko", labels=tmp_path / "labels.csv")
    assert list(load_suite("nguyen2019-ko").truth["gene_set"]) == ["mmu00010"]


def test_gemma_s_pages_outliers_column_order_and_scale(mirror):
    design = ["#$run : Category=block Type=Categorical", "Bioassay\tExternalID\trun\tdisease"]
    design += [(f"b{n}", f"GSM{n}", "control", "x") for n in range(1, 5)]
    matrix = ["# comment", "Probe\tSequence\tNCBIid\tb4\tb3\tb2\tb1"]
    matrix += ["p\tp\t1\t4\t\t2\t1", "q\tq\t2\t4\t\t2\t1", "r\tr\t3|4\t4\t\t2\t1"]
    services.gemma(mirror, "GSE1", text(design), text(matrix), scale="LOG10")
    outlier = {"outlier": True, "accession": {"accession": "GSM2"}}
    for page, record in (("", {"outlier": False}), ("?offset=1&limit=100", outlier)):
        content = json.dumps({"data": [record], "totalElements": 2})
        mirror.serve(f"{GEMMA}/GSE1/samples{page}", content)
    study = gemma.study(Web(), "GSE1")
    expression, _ = study.expression(study.metadata.index)
    assert list(expression.index) == ["1", "2"]
    assert expression.loc["1"].to_dict() == {"GSM1": 3.3219, "GSM4": 13.2877}
    assert list(study.metadata) == ["disease"]
    assert mirror.accepted[f"{GEMMA}/GSE1/design"] == "text/tab-separated-values"
    mirror.serve(f"{GEMMA}/GSE2", '{"data": [], "totalElements": 0}')
    with pytest.raises(EnrichbenchError, match="nothing under this name"):
        gemma.study(Web(), "GSE2")


def test_gemma_s_files_of_two_server_versions_and_a_matrix_without_genes(mirror):
    design = ["Bioassay\tExternalID\tdisease"]
    design += [(f"GSE1_Biomat_{n}___BioAssayId={n}Name=a.{n}", f"GSM{n}", "x") for n in (1, 2)]
    matrix = [
        "Probe\tSequence\tGSE1.Biomat.2___a_2\tGSE1.Biomat.1___a_1",
        "p\tp\t4\t1",
        "q\tq\t3\t2",
    ]
    services.gemma(mirror, "GSE1", text(design), text(matrix), scale="LOG1P")
    mirror.serve(f"{GEMMA}/GSE1/platforms", json.dumps({"data": [{"shortName": "GPL9"}]}))
    annotations = text(["# note", "ElementName\tNCBIids", "p\t7", "q\t8"])
    mirror.serve(GEMMA.replace("datasets", "platforms/GPL9/annotations"), annotations)
    study = gemma.study(Web(), "GSE1")
    assert study.expression(study.metadata.index)[0].loc["7"].to_dict() == {
        "GSM1": 1.4427,
        "GSM2": 5.7708,
    }
