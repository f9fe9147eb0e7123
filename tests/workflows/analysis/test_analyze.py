"""`analyze`, from its input to its tables."""

import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from typer.testing import CliRunner

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.cli import make_app
from enrichbench.output.tables import read_context
from enrichbench.registry.contestants import resolve
from enrichbench.workflows.analysis.assessment import Assessment
from enrichbench.workflows.analysis.recommendation import compare
from support import CASE, ROOT, registry

GENES = [f"g{i:03d}" for i in range(400)]
SETS = {f"set{i:02d}": GENES[20 * i : 20 * i + 20] for i in range(20)} | {"twin": GENES[2:22]}


def study(n=8, shift=2.5):
    """Genes 0 to 19 are up in the cases."""
    values = np.random.default_rng(1).normal(8, 1, (len(GENES), 2 * n))
    values[:20, n:] += shift
    names = [f"s{i}" for i in range(2 * n)]
    sheet = pd.DataFrame({"sample": names, "group": ["control"] * n + ["case"] * n})
    return pd.DataFrame(values, GENES, names), sheet


def analyze(matrix, sheet, out=None, methods="fisher,camera,padog", calibrate=49, **options):
    return enrichbench.analyze(
        matrix, SETS, samples=sheet, methods=methods, calibrate=calibrate, out=out, **options
    )


def test_the_planted_set_leads_with_its_genes_and_its_twin(in_process, tmp_path):
    results = analyze(*study(), tmp_path)
    tables = read_context(tmp_path)
    first, second = tables["ranked"].head(2).itertuples()
    assert {first.gene_set, second.gene_set} == {"set00", "twin"}
    assert first.finding == second.finding == 1
    assert (first.direction, first.agreeing, first.calibrated) == ("up", 2, True)
    assert first.q < 0.05 and set(first.drivers.split(", ")) <= set(GENES[:20])
    assert (results["p_calibrated"] > 0).all()
    assert (results["q_calibrated"] >= results["p_calibrated"]).all()
    assert tables["methods"]["recommended"].sum() == 1
    assert tables["samples"].groupby("group")["pc1"].mean()["case"] > 0
    names = "findings", "results", "ranked", "methods", "account", "genes", "samples", "members"
    assert {path.stem for path in (tmp_path / "tables").iterdir()} == set(names)


def test_three_against_three_claims_no_more_than_a_tenth(in_process):
    results = analyze(*study(3, shift=8))
    assert results["p_calibrated"].min() == 0.1 <= results["q_calibrated"].min()
    assert any("no calibrated p or q below 0.1" in each for each in results.attrs["notices"])


def test_the_recommendation_ignores_who_is_a_case(in_process, tmp_path):
    matrix, sheet = study()
    shuffled = sheet.assign(group=np.random.default_rng(1).permutation(sheet["group"]))
    tables = []
    for name, each in (("real", sheet), ("shuffled", shuffled)):
        analyze(matrix, each, tmp_path / name)
        tables.append(
            read_context(tmp_path / name)["methods"].drop(columns=["fpr_gene_labels", "fpr_decoys"])
        )
    pd.testing.assert_frame_equal(*tables)


def test_a_method_that_cannot_run_keeps_its_rows(in_process):
    results = analyze(*study(), methods="spia,fisher").set_index("method")
    assert results.loc["spia", "reason"].str.contains("needs a topology").sum() == len(SETS)
    assert results.loc["fisher", "p_calibrated"].notna().all()


def test_calibration_can_be_turned_off(in_process):
    results = analyze(*study(), calibrate=0)
    assert results["p_calibrated"].isna().all() and results["p_value"].notna().all()
    assert results["reason"].str.contains("--calibrate is 0").all()


@pytest.mark.parametrize(
    ("name", "value"), [("calibrate", -1), ("alpha", 0), ("alpha", 5), ("alpha", np.nan)]
)
def test_a_number_out_of_range_is_refused(name, value):
    with pytest.raises(EnrichbenchError, match=name):
        analyze(*study(), **{name: value})


def test_alpha_sets_what_is_called():
    called = [
        analyze(*study(), methods=None, calibrate=None, alpha=alpha)["finding"].notna().sum()
        for alpha in (1e-300, 0.05)
    ]
    assert called[0] == 0 and called[1] >= 2


def test_methods_with_different_numbers_of_labellings_are_compared(in_process):
    methods = analyze(*study(), methods="fisher,ease[calibrate=39]", calibrate=99).methods
    assert methods["planted"].nunique() == 2 and methods["recommended"].sum() == 1


def test_a_method_is_calibrated_alike_by_its_label_and_by_analyze(in_process):
    results = analyze(*study(), methods="fisher,fisher[calibrate=49]")
    plain, labelled = (
        rows.set_index("gene_set").sort_index() for _, rows in results.groupby("method")
    )
    columns = ["p_calibrated", "q_calibrated", "p_permutation"]
    pd.testing.assert_frame_equal(plain[columns], labelled[columns])
    assert labelled["p_value"].equals(labelled["p_calibrated"])
    assert plain["p_value"]["set00"] < 1e-9 and plain["p_permutation"]["set00"] == 1 / 50


@pytest.mark.parametrize(
    ("limit", "status"), [({"timeout": 0.001}, "timeout"), ({"memory": 0.001}, "out of memory")]
)
def test_the_default_analysis_obeys_limits(limit, status):
    results = analyze(*study(), methods=None, calibrate=None, **limit)
    assert set(results["reason"]) == {status} and results.attrs["recommended"] is None


@pytest.mark.parametrize("column", ["t", "listed"])
def test_without_samples_the_default_tests_a_ranking_or_a_list(column):
    t = pd.Series(np.random.default_rng(1).normal(size=len(GENES)), GENES)
    t[SETS["set05"]] += 3
    data = {"data": t} if column == "t" else {"data": list(t.index[t > 1.5]), "background": GENES}
    results = enrichbench.analyze(sets=SETS, **data)
    first = results.iloc[0]
    assert (
        set(results["method"]) == {"modset"} and first["gene_set"] == "set05" and first["drivers"]
    )
    assert first["direction"] == {"t": "up", "listed": "enriched"}[column] and first["effect"] > 1


def test_covariates_come_with_a_warning(in_process):
    matrix, sheet = study()
    sheet["age"] = np.random.default_rng(1).normal(size=16)
    notices = analyze(matrix, sheet, methods="camera", adjust="age").attrs["notices"]
    assert any("not exact" in each for each in notices)


@pytest.mark.parametrize("method", ["fgsea", "camera", "fisher"])
def test_calibration_keeps_a_clear_finding(in_process, method):
    first = analyze(*study(4, shift=6), methods=method).set_index("gene_set").loc["set00"]
    assert first["p_calibrated"] == pytest.approx(1 / 35)


def test_modset_beside_others_is_not_calibrated_and_is_recommended(in_process):
    results = analyze(*study(3), methods="fisher,modset", calibrate=None)
    assert results.attrs["recommended"] == "modset"
    assert results.groupby("method")["p_calibrated"].count().to_dict() == {
        "fisher": 21,
        "modset": 0,
    }


def test_workers_and_batches_do_not_change_the_result(monkeypatch, tmp_path):
    tables = []
    for jobs, size in ((1, 128), (2, 17)):
        monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / str(jobs)))
        options = {"samples": CASE / "paired-counts/samples.tsv", "jobs": jobs, "batch_size": size}
        matrix, sets = CASE / "paired-counts/expression.tsv", CASE / "sets.gmt"
        tables.append(enrichbench.analyze(matrix, sets, methods="fisher,padog", **options))
    pd.testing.assert_frame_equal(*tables, check_exact=True)


def test_the_worked_example_prints_what_its_page_shows(in_process, monkeypatch, tmp_path):
    page = (ROOT / "docs/analyse-my-data.md").read_text("utf-8")
    command, shown = re.findall(r"```(?:sh|text)\n(.*?)```", page, re.DOTALL)[:2]
    arguments = shlex.split(command.replace("\\\n", ""))[1:]
    monkeypatch.chdir(tmp_path)
    run = CliRunner().invoke(
        make_app(), [str(ROOT / each) if "/" in each else each for each in arguments]
    )
    assert run.exit_code == 0, run.output
    printed = run.stdout.splitlines()
    assert [line for line in shown.splitlines() if line not in [*printed, "..."]] == []


@pytest.mark.parametrize(
    ("second", "chosen"), [([2] * 9 + [0] * 15, "fisher"), ([2] * 20 + [0] * 4, "camera")]
)
def test_a_later_method_is_recommended_only_on_a_lead_beyond_noise(second, chosen):
    found = {"fisher": np.array([2.0] * 8 + [0.0] * 16), "camera": np.array(second, dtype=float)}
    assessed = {
        name: Assessment(power=x.mean() / 2, power_q=x.mean() / 2, planted=24, found=x)
        for name, x in found.items()
    }
    rows = compare(resolve(list(found), registry()), assessed, dict.fromkeys(found, 1), {})
    assert [row["method"] for row in rows if row["recommended"]] == [chosen]


def test_named_columns_are_used_and_recorded(tmp_path):
    t = np.random.default_rng(1).normal(size=len(GENES)) + 3 * np.isin(GENES, SETS["set05"])
    table = pd.DataFrame({"a": GENES, "b": -t, "c": t, "d": 2 * stats.norm.sf(np.abs(t))})
    columns = {"id": "a", "effect": "c", "p": "d"}
    results = enrichbench.analyze(table, SETS, columns=columns, out=tmp_path, report=False)
    assert tuple(results.iloc[0][["gene_set", "direction"]]) == ("set05", "up")
    assert json.loads((tmp_path / "manifest.json").read_text())["options"]["columns"] == columns
