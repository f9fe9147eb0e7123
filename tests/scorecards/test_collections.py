"""Suites with several collections, tables of statistics, and subsets of datasets."""

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.stats.adjust import benjamini_hochberg

# The last two are text, but are read as numbers where they are empty.
NOT_SCORES = ["cpu_seconds", "cpu_seconds_batch", "same_as", "note"]


def table(folder, name):
    return pd.read_csv(folder / f"{name}.tsv", sep="\t")


def scores(board):
    board = board.set_index("method").sort_index()
    return board.select_dtypes("number").drop(columns=NOT_SCORES, errors="ignore")


def test_each_collection_scores_as_a_suite_of_its_own(suite, whole):
    alone = suite.with_name("even.yaml")
    alone.write_text(
        "datasets: datasets.tsv\nsets: [even.gmt]\ntargets: {even: even.tsv}\nreplicates: 3"
    )
    board = enrichbench.run(alone, methods="fisher,camera", permutations=99, jobs=1)
    both = table(whole / "run", "tables/collection_scores")
    part = both[(both["collection"] == "even") & both["method"].isin(board["method"])]
    pd.testing.assert_frame_equal(
        scores(part).drop(columns="tier"), scores(board).drop(columns="tier")
    )


def test_the_pooled_score_weighs_diseases_and_then_their_collections_alike(whole):
    folder = whole / "run"
    p = pd.read_parquet(folder / "pvalues", filters=[("protocol", "==", "observed")])
    p = p[p["method"] == "camera"].astype({"collection": str})
    for _, case in p.groupby(["collection", "dataset"]):
        np.testing.assert_allclose(case["q_value"], benjamini_hochberg(case["p_value"].to_numpy()))
    p = p.merge(pd.read_parquet(folder / "context/datasets.parquet")).assign(
        hit=lambda x: x.p_value < 0.05
    )
    board = table(folder, "leaderboard").set_index("method")
    for score, rows in {"called": p, "tpr": p[p["gene_set"] == p["target"]]}.items():
        shares = rows.groupby(["disease", "collection"])["hit"].mean()
        assert board.at["camera", score] == pytest.approx(shares.groupby("disease").mean().mean())


def test_a_table_of_statistics_gets_the_protocols_and_methods_that_need_no_samples(whole):
    cases = table(whole / "run", "cases").query("dataset == 'd6'")
    assert set(cases["protocol"]) == {"observed", "gene-labels"}
    assert set(cases.loc[cases["status"] == "ok", "method"]) == {"fisher", "control-random"}


def test_the_report_is_whole_and_can_be_about_another_collection(whole, tmp_path):
    page = (whole / "run" / "report.html").read_text("utf-8")
    assert "could not be made" not in page and "is about odd" in page and "arbitrary" in page
    with pytest.raises(EnrichbenchError, match="unknown collection 'evn'"):
        enrichbench.report(whole / "run", out=tmp_path, collection="evn")


def test_a_subset_has_the_cases_of_the_whole_run(run, whole, tmp_path, no_drawing):
    run("fisher", datasets="d4,d2", out=tmp_path)
    part, every = (pd.read_parquet(each / "pvalues") for each in (tmp_path, whole / "run"))
    assert set(part["dataset"]) == {"d2", "d4"} and len(part.merge(every)) == len(part)
    again = enrichbench.run(tmp_path / "manifest.json", jobs=1)
    assert list(again["cases"]) == [len(table(tmp_path, "cases"))]
    with pytest.raises(EnrichbenchError, match="unknown dataset 'd9'"):
        run(datasets="d9")


def test_merged_runs_are_compared_on_what_they_share(run, whole, tmp_path, no_drawing, caplog):
    less = {"datasets": "d0,d1,d3", "protocols": "observed,decoys,spike-in"}
    run("ease", out=tmp_path / "less", **less)
    merged = enrichbench.report(whole / "run", tmp_path / "less", out=tmp_path / "both")
    direct = run("fisher,camera,roast,control-random,ease", **less)
    pd.testing.assert_frame_equal(scores(merged), scores(direct))
    assert "datasets that all have, 3 of 7" in caplog.text
    pd.testing.assert_frame_equal(enrichbench.report(tmp_path / "both"), merged)


def test_a_run_s_own_p_values_evaluate_to_its_scores(suite, whole):
    board = enrichbench.evaluate(whole / "run" / "pvalues", suite=suite)
    expected = table(whole / "run", "leaderboard")
    pd.testing.assert_frame_equal(scores(board), scores(expected))


def test_default_methods_that_can_do_nothing_get_no_row(run, caplog):
    board = run(None, datasets="d6", protocols="observed")
    assert (board["coverage"] > 0).all() and "fisher" in set(board["method"])
    assert "spia" in caplog.text
