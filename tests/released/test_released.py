"""What version 0.1.0 promised. `folders.zip` is what it wrote, and `examples` what its docs showed.

Neither may be changed. The folders lack only their reports, which are made again here.
"""

import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import enrichbench
from enrichbench.registry import container_methods
from support import CASE, OWN, ROOT, run_one

HERE = Path(__file__).parent
EXAMPLES = HERE / "examples"
MAIN_TABLES = {
    "run": "leaderboard",
    "evaluate": "leaderboard",
    "analyze": "results",
    "simulate": "power",
    "normality": "normality",
    "relate": "related",
}
KEPT_SCORES = ["rank_score", "coverage", "cases"]


@pytest.fixture
def released(tmp_path):
    with zipfile.ZipFile(HERE / "folders.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", MAIN_TABLES)
def test_a_released_folder_opens_whole(released, command):
    folder = released / command
    before = pd.read_csv(folder / f"{MAIN_TABLES[command]}.tsv", sep="\t")
    stored = {path: path.read_bytes() for path in folder.rglob("*.parquet")}
    tables = {path.name for path in folder.glob("tables/*")}
    table = enrichbench.report(folder)
    page = (folder / "report.html").read_text("utf-8")
    assert "could not be made" not in page and "<img" in page
    assert stored == {path: path.read_bytes() for path in stored}
    assert tables <= {path.name for path in folder.glob("tables/*")}
    assert set(before) <= set(table) and len(before) == len(table)
    if MAIN_TABLES[command] == "leaderboard":
        before, table = (x.sort_values("method")[KEPT_SCORES] for x in (before, table))
    numbers = before.dropna(axis=1, how="all").select_dtypes("number")
    np.testing.assert_allclose(table[list(numbers)].astype(float), numbers, rtol=1e-12)


def test_weighing_datasets_restores_the_released_rates(released):
    manifest = released / "run" / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"top"', '"weigh": "datasets", "top"', 1))
    before = pd.read_csv(released / "run" / "leaderboard.tsv", sep="\t", index_col="method")
    rates = ["tpr", "called", "fpr_gene_labels", "fpr_sample_labels", "g_mean", "tpr_matched"]
    now = enrichbench.report(released / "run").set_index("method").loc[before.index]
    np.testing.assert_allclose(now[rates], before[rates], rtol=1e-12)


def test_a_released_run_repeats_and_then_merges_with_a_new_one(released, monkeypatch):
    monkeypatch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
    manifest = released / "run" / "manifest.json"
    manifest.write_text(manifest.read_text().replace("/study/case", CASE.as_posix()))
    enrichbench.run(manifest, out=released / "again")
    keys = ["method", "dataset", "protocol", "replicate", "gene_set"]
    # Shifts are now planted otherwise, which the changelog tells.
    kept = [("protocol", "!=", "spike-in")]
    before, now = (
        pd.read_parquet(released / name / "pvalues", filters=kept).sort_values(keys)
        for name in ("run", "again")
    )
    np.testing.assert_allclose(now["p_value"], before["p_value"], rtol=1e-9)
    enrichbench.run(manifest, methods="ease", out=released / "new")
    with pytest.raises(
        enrichbench.EnrichbenchError, match=r"merged: the planted signals of .* differ$"
    ):
        enrichbench.report(released / "run", released / "new")
    board = enrichbench.report(released / "again", released / "new")
    assert set(board["method"]) == {"fisher", "camera", "control-random", "ease"}


def test_the_released_plugin_preset_and_evaluators(install, tmp_path):
    source = {path.stem: path.read_text() for path in EXAMPLES.glob("*.py")}
    package = install("a", init=source["hooks"], overlap=source["overlap"], linked=source["linked"])
    install("b", init=source["strong"])
    shutil.copy(EXAMPLES / "quick.yaml", package)
    options = {"preset": "quick", "methods": "overlap,linked,fisher", "jobs": 1}
    board = enrichbench.run(CASE / "suite.yaml", out=tmp_path / "out", **options)
    assert len(board) == 3 and (board["coverage"] == 1).all()
    smallest, strong = (
        pd.read_csv(tmp_path / f"out/tables/{name}.tsv", sep="\t", index_col="method").iloc[:, 0]
        for name in ("smallest_p", "strong_calls")
    )
    assert smallest["overlap"] == pytest.approx(smallest["fisher"], rel=1e-9, abs=0)
    assert strong["overlap"] == strong["fisher"] > 0


@pytest.mark.docker
def test_the_released_r_adapter(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "containers" / "r", tmp_path / "image")
    (method,) = container_methods(tmp_path / "registry.yaml")
    found = run_one(
        method, OWN.dataset(), OWN.knowledge, base=os.environ.get("ENRICHBENCH_BASE_IMAGE")
    )
    t = OWN.expected("limma")["t"]
    for name, genes in OWN.knowledge.sets.as_dict().items():
        inside = t.index.isin(genes)
        expected = stats.mannwhitneyu(t[inside], t[~inside], method="asymptotic").pvalue
        assert found["p_value"][name] == pytest.approx(expected, rel=1e-6)
