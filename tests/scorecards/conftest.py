"""A suite of two collections and a table of statistics, with its results published."""

import shutil

import pandas as pd
import pytest
import yaml
from scipy import stats

import enrichbench
from enrichbench.scorecards import published as published_module
from support import CASE, in_this_process

METHODS = "fisher,camera,roast,control-random"
MINE = """
from scipy import stats

from enrichbench import method


@method(per_case=True, family="overlap", summary="<script>alert(1)</script>")
def mine(de, genes, sets):
    listed = set(de)
    return {
        name: stats.hypergeom.sf(len(listed & {*own}) - 1, len(genes), len(own), len(listed))
        for name, own in sets.items()
    }
"""


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    lines = (CASE / "sets.gmt").read_text().splitlines(keepends=True)
    halves = {"odd": lines[::2], "even": lines[1::2]}
    names = [f"d{i}" for i in range(7)]
    for index, name in enumerate(names[:-1]):
        shutil.copytree(CASE / ("plain", "paired", "counts")[index % 3], folder / name)
    matrix = pd.read_csv(next((CASE / "plain").glob("expression.*")), sep="\t", index_col=0)
    scores = matrix.iloc[:, :3].mean(axis=1) - matrix.iloc[:, -3:].mean(axis=1)
    (folder / "d6").mkdir()
    p = 2 * stats.norm.sf(abs(scores) / scores.std() * 1.5)
    results = pd.DataFrame({"log2FoldChange": scores, "stat": scores, "pvalue": p})
    results.rename_axis("gene").to_csv(folder / "d6" / "statistics.tsv", sep="\t")
    rows = {"id": names, "disease": list("aabcdef")}
    pd.DataFrame(rows).to_csv(folder / "datasets.tsv", sep="\t", index=False)
    for (collection, own), used in zip(halves.items(), (names, names[1:5]), strict=True):
        (folder / f"{collection}.gmt").write_text("".join(own))
        large = [line.split("\t")[0] for line in own if line.count("\t") > 20]
        targets = pd.DataFrame({"dataset": used, "target": large[: len(used)]})
        targets.to_csv(folder / f"{collection}.tsv", sep="\t", index=False)
    spec = {
        "name": "halves",
        "note": "Targets are arbitrary.",
        "datasets": "datasets.tsv",
        "sets": ["odd.gmt", "even.gmt"],
        "targets": {name: f"{name}.tsv" for name in halves},
        "replicates": 3,
    }
    (folder / "suite.yaml").write_text(yaml.safe_dump(spec))
    (folder / "mine.py").write_text(MINE)
    return folder / "suite.yaml"


@pytest.fixture(scope="session")
def run(suite):
    def call(methods=METHODS, **options):
        with in_this_process():
            return enrichbench.run(suite, methods=methods, permutations=99, jobs=1, **options)

    return call


@pytest.fixture(scope="session")
def whole(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    run(out=folder / "run")
    enrichbench.publish(folder / "run", out=folder / "published" / "halves")
    return folder


@pytest.fixture
def published(whole, monkeypatch):
    monkeypatch.setattr(published_module, "FOLDER", whole / "published")
    return whole / "published" / "halves"


@pytest.fixture
def no_drawing(monkeypatch):
    monkeypatch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
