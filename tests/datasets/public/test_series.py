from pathlib import Path

import pandas as pd
import pytest

import enrichbench
from datasets.public import services
from datasets.public.services import UPSTREAM, packed, platform_table
from enrichbench import EnrichbenchError
from enrichbench.datasets.named import locate, provenance

TITLES = [("title", ["a", "b", "c", "d"])]
SITE = "www.ncbi.nlm.nih.gov/geo"


def read(name):
    folder = locate("data", name)
    return [
        pd.read_csv(folder / file, sep="\t", index_col=0, keep_default_na=False)
        for file in ("expression.tsv.gz", "samples.tsv")
    ]


def test_a_series_becomes_genes_and_a_sheet_of_its_metadata(mirror):
    described = [
        ("title", ["=1+1", "two\rlines", "c", "d"]),
        ("characteristics_ch1", ["state: ill", "age: 2", "state: well", "state: well"]),
        ("characteristics_ch1", ["age: 1", "state: ill", "age: 3", ""]),
    ]
    services.series(mirror, "GSE1234", described)
    each, _ = read("GSE1234")
    services.series(mirror, "GSE12", described, platform="GPL1")
    services.annotation(mirror, [("p1", 7), ("p2", 7), ("p3", "8///9"), ("p4", 5)], "GPL1")
    merged, sheet = read("GSE12")
    assert sorted(merged.index) == [5, 7]
    assert list(merged.loc[7]) == pytest.approx(list(each.loc[[1, 2]].mean()))
    assert list(sheet["group"]) == ["ill", "ill", "well", "well"]
    assert list(sheet["title"])[:2] == ["'=1+1", "two lines"]
    assert provenance(locate("data", "GSE12"))["release"].startswith("updated Jan 02 2020")


@pytest.mark.slow
def test_analyze_takes_a_series_and_sets_by_name(mirror):
    states = [("characteristics_ch1", ["state: ill"] * 4 + ["state: normal"] * 4)]
    services.series(mirror, "GSE12", states)
    services.kegg(mirror, {"hsa00010": range(1, 21), "hsa00020": range(15, 45)})
    table = enrichbench.analyze("GSE12", sets="kegg", methods="fisher", calibrate=0, jobs=1)
    assert dict(table[["gene_set", "size"]].to_numpy()) == {"hsa00010": 20, "hsa00020": 30}


def test_a_series_on_two_platforms_needs_a_choice(mirror):
    files = {
        f"GSE781-{name}_series_matrix.txt.gz": services.series_matrix("GSE781", TITLES, name, first)
        for name, first in (("GPL96", 1), ("GPL97", 5))
    }
    services.series_files(mirror, "GSE781", files)
    services.annotation(mirror, platform="GPL97")
    with pytest.raises(EnrichbenchError, match="GSE781-GPL96, GSE781-GPL97"):
        read("GSE781")
    assert read("GSE781-GPL97")[0].columns[0] == "GSM5"


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("ENTREZ_GENE_ID", "{n}"),
        ("Gene Symbol", "G{n}"),
        ("gene_assignment", "NM_1 // G // t // 1p3 // {n} /// NM_2 // G // t // 1p3 // {n}"),
    ],
)
def test_a_platform_without_annotation_is_read_from_its_own_table(mirror, column, cell):
    services.series(mirror, "GSE5", TITLES, platform="GPL5")
    services.gene_info(mirror)
    table = platform_table(f"ID\t{column}", [(f"p{n}", cell.format(n=n + 10)) for n in (1, 2)])
    address = f"{SITE}/query/acc.cgi?targ=self&acc=GPL5&form=text&view=full"
    mirror.serve(address, services.text(table).replace("\n", "\r\n"))
    assert list(read("GSE5")[0].index) == [11, 12]


def test_a_human_sequencing_series_takes_ncbi_s_counts(mirror):
    services.series(mirror, "GSE5", [*TITLES, ("library_strategy", ["RNA-Seq"] * 4)], n=0)
    file = "GSE5_raw_counts_GRCh38.p13_NCBI.tsv.gz"
    mirror.serve(
        f"{SITE}/download/?type=rnaseq_counts&acc=GSE5&format=file&file={file}",
        packed(["GeneID\tGSM1\tGSM2\tGSM4", (1, 0, 500, 7), (2, 1, 2, 3)]),
    )
    counts, sheet = read("GSE5")
    assert counts.to_numpy().tolist() == [[0, 500, 7], [1, 2, 3]]
    assert list(sheet.index) == ["GSM1", "GSM2", "GSM4"]


@pytest.mark.parametrize("way", ["the exempted address", "by hand"])
def test_counts_behind_a_captcha(mirror, way):
    services.series(mirror, "GSE5", [*TITLES, ("library_strategy", ["RNA-Seq"] * 4)], n=0)
    query = "acc=GSE5&format=file&file=GSE5_raw_counts_GRCh38.p13_NCBI.tsv.gz"
    mirror.serve(f"{SITE}/download/?type=rnaseq_counts&{query}", "<html>Are you human?</html>")
    counts = packed(["GeneID\tGSM1\tGSM2", (1, 0, 500), (2, 1, 2)])
    if way == "by hand":
        with pytest.raises(EnrichbenchError, match="in a browser") as refusal:
            read("GSE5")
        place = Path(str(refusal.value).rpartition("save it as ")[2])
        place.parent.mkdir()
        place.write_bytes(counts)
    else:
        mirror.serve(f"{SITE}/download/?{query}", counts)
    assert read("GSE5")[0].to_numpy().tolist() == [[0, 500], [1, 2]]


def test_a_matrix_that_stops_early_is_refused(mirror):
    cut = packed(["!series_matrix_table_begin", "ID_REF\tGSM1", "p1\t2"])
    services.series_files(mirror, "GSE5", {"GSE5_series_matrix.txt.gz": cut})
    with pytest.raises(EnrichbenchError, match="no table from"):
        read("GSE5")


@pytest.mark.shared
def test_a_real_series_without_values_says_where_to_look(mirror):
    name = "GSE99709_series_matrix.txt.gz"
    services.series_files(mirror, "GSE99709", {name: (UPSTREAM / "geo" / name).read_bytes()})
    with pytest.raises(EnrichbenchError, match=r"no values.*supplementary"):
        read("GSE99709")


@pytest.mark.shared
def test_a_real_platform_annotation(mirror):
    rows = ["!Series_geo_accession\tGSE5", "!Sample_platform_id\tGPL97\tGPL97"]
    rows += ["!series_matrix_table_begin", "ID_REF\tGSM1\tGSM2", "200000_s_at\t1\t2"]
    rows += ["200001_at\t3\t4", "200002_at\tnull\t4", "!series_matrix_table_end"]
    services.series_files(mirror, "GSE5", {"GSE5_series_matrix.txt.gz": packed(rows)})
    real = (UPSTREAM / "geo" / "GPL97.annot.gz").read_bytes()
    mirror.serve(f"{services.NCBI}/geo/platforms/GPLnnn/GPL97/annot/GPL97.annot.gz", real)
    assert read("GSE5")[0].T.to_dict("list") == {10594: [1, 2], 826: [3, 4]}
