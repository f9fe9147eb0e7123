"""The default analysis: modset, the package's genes, and what a biologist gets."""

import os

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.datasets.named import locate
from enrichbench.io import bundle
from enrichbench.io.gene_ids.species import carried_table
from support import SHARED, read_expression

STARTER = locate("suite", "starter").parent
FLU = read_expression(STARTER / "GSE30550" / "expression.tsv.gz")
SHEET = pd.read_csv(STARTER / "GSE30550" / "samples.tsv", sep="\t")
THREE = SHEET.groupby("group").head(3).drop(columns="block")
JOBS = SHARED / "data" / "jobs"


@pytest.fixture(scope="module")
def flu(tmp_path_factory):
    out = tmp_path_factory.mktemp("flu")
    return enrichbench.analyze(STARTER / "GSE30550", ["hallmark", "celltypes"], out=out), out


def test_the_cause_is_mostly_found_with_three_samples_a_group():
    found = []
    for seed in range(8):
        three = SHEET.groupby("group").sample(3, random_state=seed).drop(columns="block")
        results = enrichbench.analyze(FLU, "hallmark", samples=three, calibrate=0)
        called = results.query("q_value < 0.05 and direction == 'up'")
        found.append("HALLMARK_INTERFERON_ALPHA_RESPONSE" in set(called["gene_set"]))
    assert sum(found) > 4


def test_the_default_shows_the_error_rates_that_its_samples_allow(flu):
    few = enrichbench.analyze(FLU, "hallmark", samples=THREE).methods
    assert few["method"].item() == "modset" and np.isnan(few["fpr_sample_labels"].item())
    assert 0.01 < few["fpr_decoys"].item() < 0.08
    assert flu[0].methods["fpr_sample_labels"].between(0.01, 0.08).all()


def test_splits_of_one_group_seldom_give_a_discovery_where_camera_mostly_does(in_process):
    tumours = read_expression(STARTER / "Dyrskjot2004" / "expression.tsv.gz").iloc[:, -30:]
    rng, alarms = np.random.default_rng(0), []
    for _ in range(12):
        sheet = {"sample": rng.permutation(tumours.columns)[:6], "group": ["case", "control"] * 3}
        options = {"samples": pd.DataFrame(sheet), "methods": "modset,camera", "calibrate": 0}
        q = enrichbench.analyze(tumours, "hallmark", jobs=1, **options).groupby("method")["q_value"]
        alarms.append(q.min() < 0.05)
    counts = pd.DataFrame(alarms).sum()
    assert counts["modset"] <= 2 and counts["camera"] >= 8


def test_a_p_value_does_not_depend_on_the_other_sets():
    whole = enrichbench.analyze(FLU, "hallmark", samples=THREE, calibrate=0).set_index("gene_set")
    lines = pd.read_csv(bundle.SETS["hallmark"], header=None, sep="|")[0].str.split("\t")[:3]
    few = enrichbench.analyze(FLU, {x[0]: x[2:] for x in lines}, samples=THREE, calibrate=0)
    np.testing.assert_allclose(few["p_value"], whole.loc[few["gene_set"], "p_value"])


@pytest.mark.parametrize("species", ["human", "mouse"])
@pytest.mark.parametrize("column", ["symbol", "ensembl", "entrez"])
def test_hallmark_serves_any_kind_of_id(species, column):
    names = FLU.index.map(carried_table(species).as_dict("human_entrez", column))
    known = FLU[names.notna()]
    results, plain = (
        enrichbench.analyze(x, "hallmark", samples=THREE, calibrate=0).set_index("gene_set")
        for x in (known.set_axis(names.dropna()), known)
    )
    assert np.log(results["p_value"]).corr(np.log(plain["p_value"])) > 0.99
    assert {"human": "RSAD2", "mouse": "Rsad2"}[species] in results["drivers"].iloc[0]
    assert (species, column) == ("human", "entrez") or "were mapped" in " ".join(
        results.attrs["notices"]
    )


def test_own_sets_of_another_species_need_the_organism():
    mouse = FLU.rename(carried_table("mouse").as_dict("human_entrez", "entrez"))
    mouse, sets = mouse[~mouse.index.isin(FLU.index)], {"some": list(FLU.index[:50])}
    with pytest.raises(EnrichbenchError, match=r"two species.*--organism"):
        enrichbench.analyze(mouse, sets, samples=THREE)
    assert enrichbench.analyze(mouse, sets, samples=THREE, organism="mouse")["size"].item() > 35


def test_sizes_keep_sets_untested_but_listed():
    results = enrichbench.analyze(FLU, "hallmark", samples=THREE, min_size=20, max_size=80)
    assert len(results) == 50 and results["p_value"].notna().equals(results["size"].between(20, 80))
    assert set(results["reason"]) == {
        "",
        "fewer than 20 measured genes",
        "more than 80 measured genes",
    }


def test_a_few_huge_scores_do_not_make_random_sets_significant():
    rng = np.random.default_rng(0)
    scores = pd.Series(rng.standard_t(2, 5000), [f"g{n}" for n in range(5000)])
    scores.iloc[:3] = 300
    sets = {str(n): list(rng.choice(scores.index, 8, replace=False)) for n in range(2000)}
    sets["shifted"] = list(scores.index[10:60])
    scores.iloc[10:60] += 25
    q = enrichbench.analyze(scores, sets, calibrate=0).set_index("gene_set")["q_value"]
    assert list(q.index[q < 0.05]) == ["shifted"]


@pytest.mark.shared
@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "samples", "options", "found"),
    [
        ("flu/log2", "flu/77h_samples", {"case": "sx", "control": "asx"}, "Interferon"),
        (
            "flu/log2",
            "flu/77h_samples",
            {"design": "~ Age + Gender + Condition", "contrast": "sx vs asx"},
            "Interferon",
        ),
        ("flu/log2", "flu/fake_groups", {}, None),
        ("kang/cells_counts", "kang/cells_meta", {"by": "cluster_id"}, "Interferon"),
        ("fu/counts", "fu/samples", {"contrast": "lactate vs virgin in luminal"}, "Fatty acid"),
        ("ubi/log2_na", "ubi/samples", {"contrast": "group"}, None),
    ],
)
def test_the_analysts_jobs(data, samples, options, found):
    files = (JOBS / f"{name}.tsv.gz" for name in (data, samples))
    results = enrichbench.analyze(next(files), "hallmark", samples=next(files), **options)
    for _, own in results.groupby("contrast"):
        called = own[own["q_value"] < 0.05]
        assert own["p_value"].count() > 25
        assert called.empty if found is None else called["title"].str.contains(found).any()


def test_sets_that_are_edited_between_calls_are_read_again(tmp_path):
    scores = pd.Series(np.random.default_rng(0).normal(size=100), [f"g{i}" for i in range(100)])
    path, sizes = tmp_path / "sets.gmt", []
    for last in ("g6", "g6", "g5"):
        path.write_text(f"one\t\tg1\tg2\tg3\tg4\tg5\t{last}\t1-Mar\n")
        os.utime(path, (0, 0))
        results = enrichbench.analyze(scores, path)
        assert any("1-Mar" in notice for notice in results.attrs["notices"])
        sizes += results["size"].tolist()
    assert sizes == [6, 6, 5]


@pytest.mark.parametrize("name", [None, "log2FoldChange", "FoldChange", "pvalue"])
def test_a_series_is_analysed_as_the_file_that_holds_it(name, tmp_path):
    scores = (FLU.iloc[:, 0] - FLU.iloc[:, 1]).rename(name).mask(np.arange(len(FLU)) == 3)
    scores = {"FoldChange": 2**scores, "pvalue": scores.rank(pct=True)}.get(name, scores)
    scores.rename(name or "score").rename_axis("gene").to_csv(tmp_path / "ranks.tsv", sep="\t")
    given, read = (enrichbench.analyze(x, "hallmark") for x in (scores, tmp_path / "ranks.tsv"))
    pd.testing.assert_frame_equal(given, read)


def test_the_default_method_gives_the_same_results_here_as_in_a_worker(flu):
    results, among = (
        flu[0],
        enrichbench.analyze(
            STARTER / "GSE30550", ["hallmark", "celltypes"], methods="modset,fisher", calibrate=0
        ),
    )
    own = among[among["method"] == "modset"].reset_index(drop=True)
    pd.testing.assert_frame_equal(results, own, rtol=1e-9)


def test_contrasts_of_one_model_each_meet_decoys_and_the_first_shuffled_samples(tmp_path):
    sheet = SHEET.drop(columns="block").assign(group=np.resize(["a", "b", "c"], len(SHEET)))
    enrichbench.analyze(
        FLU, "hallmark", samples=sheet, contrast=["b vs a", "c vs a"], out=tmp_path, report=False
    )
    rates = pd.read_csv(tmp_path / "tables/methods.tsv", sep="\t")
    assert rates["fpr_decoys"].notna().all()
    assert rates["fpr_sample_labels"].notna().tolist() == [True, False]
    assert set(pd.read_parquet(tmp_path / "pvalues")["protocol"]) == {"observed"}
