from functools import partial

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.cli import make_app
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context
from support import CASE

normality = partial(enrichbench.normality, subsets=60, draws=199, jobs=1)
SETS = {"normal": range(100), "heavy": range(100, 200), "tiny": [1, 2], "flat": range(197, 203)}


@pytest.fixture
def study():
    rng = np.random.default_rng(1)
    rows = [rng.normal(size=(100, 64)), np.clip(rng.standard_t(1, (102, 64)), -50, 50)]
    rows.append([[3] * 60 + [4] * 4])
    matrix = pd.DataFrame(np.vstack(rows)).add_prefix("s").rename(index=str)
    groups = np.repeat(["large", "small", "tiny"], [36, 24, 4])
    return matrix, pd.DataFrame({"sample": matrix.columns, "group": groups})


def test_q_tells_normal_from_heavy_tailed_and_says_what_it_rests_on(study):
    table = normality(study[0], samples=study[1], sets=SETS).set_index(["group", "gene_set"])
    table = table.sort_index()
    assert table.loc["small", "normal"]["q"].max() < 0.25
    assert table.loc["small", "heavy"]["q"].min() > 0.8
    assert table.groupby("group")["subset_size"].first().tolist() == [10, 5, 5]
    assert set(table.loc["tiny", "reason"]) == {"too few samples: 5 genes need 7"}
    assert set(table.loc["small", "tiny"]["reason"]) == {"too few genes: a subset needs 5"}
    assert table["q"].isna().equals(table["subsets"] == 0)
    flat = table.loc["small", "flat"].iloc[0]
    assert 0 < flat.subsets < 60
    assert flat.reason == f"a gene is constant in {60 - flat.subsets}"
    assert flat.q == flat.rejections / flat.subsets


def test_threads_file_order_and_other_sets_change_nothing(study):
    matrix, sheet = study
    whole = normality(matrix, samples=sheet, sets=SETS, max_samples=30)
    alone = normality(
        matrix.iloc[::-1, ::-1],
        samples=sheet[::-1],
        sets=SETS,
        only="normal",
        max_samples=30,
        jobs=2,
    )
    assert whole["samples"].max() == 30
    pd.testing.assert_frame_equal(whole.query("gene_set == 'normal'").reset_index(drop=True), alone)


def test_cells_are_tested_on_each_clusters_most_variable_genes(tmp_path):
    counts = (
        pd.DataFrame(np.random.default_rng(1).poisson(0.4, (150, 50)))
        .add_prefix("c")
        .rename(index=str)
    )
    counts.rename_axis("gene").to_csv(tmp_path / "counts.tsv", sep="\t")
    cells = pd.DataFrame({"cell": counts.columns, "cluster": [10, 2] * 25, "kind": "T"})
    cells.to_csv(tmp_path / "cells.tsv", sep="\t", index=False)
    files = [str(tmp_path / "counts.tsv"), "--cells", str(tmp_path / "cells.tsv")]
    quick = ["--subsets", "50", "--draws", "199", "--out", str(tmp_path / "out")]
    result = CliRunner().invoke(make_app(), ["normality", *files, *quick])
    assert result.exit_code == 0, result.output
    table = pd.read_csv(tmp_path / "out/normality.tsv", sep="\t")
    assert table["group"].unique().tolist() == [2, 10]
    assert set(table["genes"]) == {100}
    assert table.query("test == 'royston'")["q"].min() == 1
    assert set(normality(counts, cells=cells, group="kind")["samples"]) == {50}


def test_a_suite_gives_every_table_of_the_views(tmp_path):
    table = normality(CASE / "suite.yaml", max_sets=3, preset="ho2021", out=tmp_path)
    tables, manifest = read_context(tmp_path), read_manifest(tmp_path)
    assert table["gene_set"].nunique() == 3
    assert manifest.options["conventions"] == "original"
    assert "lacks the preset's hsa04115" in manifest.notices[0]
    q = {test: rows["q"].dropna() for test, rows in table.groupby("test")}
    r = tables["normality_agreement"].set_index(["test_a", "test_b"])["correlation"]
    assert r["energy", "fa"] == pytest.approx(np.corrcoef(q["energy"], q["fa"])[0, 1])
    qq = tables["normality_qq"]
    assert len(qq.drop_duplicates(["dataset", "group", "gene_set"])) == 10
    assert qq["observed_p"].min() > 0
    assert (tmp_path / "report.html").is_file()


def test_a_study_too_small_for_any_test_still_gets_its_files(study, tmp_path):
    assert normality(study[0].iloc[:, :4], out=tmp_path)["q"].isna().all()
    assert "too few samples" in read_manifest(tmp_path).notices[-1]
    assert (tmp_path / "report.html").is_file()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "batch"}, "unknown column 'batch'"),
        ({"only": "normal"}, "give one with --sets"),
        ({"sets": SETS, "only": "nromal"}, "Did you mean 'normal'"),
        ({"sets": {"a": ["TP53"]}}, "no gene in common"),
        ({"subsets": 0}, "subsets"),
        ({"scale": "linear"}, "unknown scale"),
        ({"samples": pd.DataFrame({"sample": ["x"], "group": "a"})}, "not in the matrix: x"),
        (
            {"samples": pd.DataFrame({"sample": ["s1"] * 2, "group": "a"})},
            "repeated sample names: 's1'",
        ),
        ({"samples": pd.DataFrame({"sample": ["s1"], "group": None})}, "no group is given"),
        (
            {"samples": pd.DataFrame({"sample": ["s1"], "kind": "a", "lot": "b"})},
            "no column is called group",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(study, options, message):
    with pytest.raises(EnrichbenchError, match=message):
        normality(study[0], **{"samples": study[1], **options})


def test_it_reads_what_the_other_commands_read(study, tmp_path):
    matrix, sheet = study
    clean = normality(matrix, samples=sheet, sets=SETS)
    long = pd.DataFrame(
        [(k, g) for k, genes in SETS.items() for g in genes], columns=["set", "gene"]
    )
    long.to_csv(sets := tmp_path / "sets.csv", index=False)
    gap = pd.DataFrame(np.nan, ["gap"], matrix.columns)
    renamed = sheet.rename(columns={"sample": "Run", "group": "Condition"})
    found = normality(pd.concat([matrix, gap, matrix[:1]]), samples=renamed, sets=sets)
    pd.testing.assert_frame_equal(found, clean)
