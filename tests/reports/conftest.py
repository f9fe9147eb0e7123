"""One folder of each kind, made once."""

import importlib.util
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.output.manifest import Manifest
from enrichbench.output.tables import write_context
from support import CASE

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture(scope="session")
def made_up():
    spec = importlib.util.spec_from_file_location("made_up", Path(__file__).with_name("made_up.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, made_up):
    folder = made_up.write_run(tmp_path_factory.mktemp("reports") / "run")
    enrichbench.report(folder, focus="graph")
    return folder


@pytest.fixture(scope="session")
def evaluate_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate")
    rows = [(m, "plain", f"sim{n:05}", n / 30) for m in (SCRIPT, "other") for n in range(1, 20)]
    table = pd.DataFrame(rows, columns=["method", "dataset", "gene_set", "p_value"])
    enrichbench.evaluate(table, suite=CASE / "suite.yaml", out=folder)
    return folder


@pytest.fixture(scope="session")
def named_sets():
    lines = [line.split("\t") for line in (CASE / "sets.gmt").read_text().splitlines()[:4]]
    return {SCRIPT if index == 1 else line[0]: line[2:] for index, line in enumerate(lines)}


@pytest.fixture(scope="session")
def analyze_folder(tmp_path_factory, named_sets):
    folder, data = tmp_path_factory.mktemp("analyze"), CASE / "plain"
    options = {"samples": data / "samples.tsv", "methods": "fisher", "calibrate": 0, "jobs": 1}
    enrichbench.analyze(data / "expression.tsv", named_sets, out=folder, figures="all", **options)
    return folder


@pytest.fixture(scope="session")
def simulate_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulate")
    options = {"deltas": [0, 0.3], "replicates": 5, "methods": "hotelling", "jobs": 1}
    enrichbench.simulate("A,D", out=folder, figures="all", **options)
    return folder


@pytest.fixture(scope="session")
def normality_folder(tmp_path_factory, named_sets):
    folder, data = tmp_path_factory.mktemp("normality"), CASE / "plain"
    options = {"samples": data / "samples.tsv", "subsets": 20, "subset_size": 3, "draws": 99}
    options |= {"figures": "all", "jobs": 1}
    enrichbench.normality(data / "expression.tsv", sets=named_sets, out=folder, **options)
    return folder


@pytest.fixture(scope="session")
def relate_folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("relate"), np.random.default_rng(0)
    names = [SCRIPT, *(f"set{index}" for index in range(1, 150))]
    rows = [
        (names[a], names[b], 1 - rank / 100, rank + 1, 0.01, 0.02)
        for a in range(26)
        for rank, b in enumerate(rng.choice(np.arange(1, 40), 20, replace=False) + 4 * a)
    ]
    columns = ["a", "b", "similarity", "rank", "q_overlap", "q_connectivity"]
    sets = {"gene_set": names, "title": "", "size": 20, "disease": np.arange(150) < 26}
    write_context(folder, "related", pd.DataFrame(rows, columns=columns))
    write_context(folder, "sets", pd.DataFrame(sets))
    Manifest(command="relate", title="sets.gmt").write(folder)
    enrichbench.report(folder)
    return folder


@pytest.fixture(scope="session")
def contrasts_folder(tmp_path_factory):
    """An analysis of counts at two doses, with two collections."""
    folder, rng = tmp_path_factory.mktemp("contrasts"), np.random.default_rng(0)
    genes, doses = [f"g{n}" for n in range(1220)], np.repeat([0, 1, 2], 4)
    levels = rng.normal(8, 1, (len(genes), 1)) + rng.normal(0, 0.2, (len(genes), 12))
    levels[:30] += doses
    levels[30:60] -= doses
    levels[1200:] = 1
    counts = pd.DataFrame(rng.poisson(2**levels), genes, [f"s{n}" for n in range(12)])
    sheet = pd.DataFrame({"sample": counts.columns, "dose": np.repeat(["none", "low", "high"], 4)})
    collections = {
        "mine": {
            "raised": genes[:30],
            "GO:0006955": genes[:20] + genes[100:110],
            "lowered": genes[30:55],
            SCRIPT: genes[110:120],
            **{f"set{n}": genes[200 + 10 * n : 215 + 10 * n] for n in range(70)},
        },
        "theirs": {"R-HSA-109581": genes[30:50], "hsa04110": genes[120:150]},
    }
    for name, sets in collections.items():
        lines = ("\t".join([each, "", *members]) for each, members in sets.items())
        (folder / f"{name}.gmt").write_text("\n".join(lines) + "\n")
    enrichbench.analyze(
        counts,
        [folder / f"{name}.gmt" for name in collections],
        samples=sheet,
        design="~ dose",
        contrast=["high vs none", "low vs none"],
        out=folder / "out",
    )
    return folder / "out"
