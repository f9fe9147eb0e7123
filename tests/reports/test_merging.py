"""`report` on several folders, on copies, and on damaged ones."""

import json
import re
import shutil

import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.output.manifest import read_manifest
from enrichbench.output.pvalues import pvalue_file
from support import CASE

OPTIONS = {"protocols": "observed,gene-labels", "replicates": 2, "jobs": 1}


@pytest.fixture(scope="module", autouse=True)
def _no_drawing():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
        yield


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    root = tmp_path_factory.mktemp("runs")
    for name, methods in (("theirs", "fisher,control-random"), ("mine", "ease,control-random")):
        enrichbench.run(CASE / "suite.yaml", methods=methods, out=root / name, **OPTIONS)
    return root


@pytest.fixture
def runs(finished, tmp_path):
    return [shutil.copytree(finished / name, tmp_path / name) for name in ("theirs", "mine")]


def edit(path, change):
    if path.suffix == ".parquet":
        # Without its checksums, the folder passes for another run's.
        (path.parents[1] / ".enrichbench.json").unlink(missing_ok=True)
        change(pd.read_parquet(path)).to_parquet(path)
    else:
        manifest = json.loads(path.read_text(encoding="utf-8"))
        change(manifest)
        path.write_text(json.dumps(manifest))


def test_merged_runs_score_like_one_run_of_all_methods(runs, tmp_path):
    merged = enrichbench.report(*runs, out=tmp_path / "both")
    whole = enrichbench.run(CASE / "suite.yaml", methods="fisher,control-random,ease", **OPTIONS)
    pd.testing.assert_frame_equal(*(each.drop(columns="cpu_seconds") for each in (merged, whole)))
    assert len(read_manifest(tmp_path / "both").options["merged"]) == 2
    for folder in runs:
        shutil.rmtree(folder)
    again = enrichbench.report(tmp_path / "both", out=tmp_path / "copy")
    pd.testing.assert_frame_equal(again, merged)
    assert set(pd.read_parquet(tmp_path / "copy/pvalues")["method"]) == set(merged["method"])


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("manifest.json", lambda m: m["options"].update(seed=2), "seeds differ (1 and 2)"),
        ("manifest.json", lambda m: m["options"].update(sets="x"), "names of the gene sets differ"),
        ("manifest.json", lambda m: m["options"].update(preset="x"), "presets differ"),
        ("manifest.json", lambda m: m["options"]["scoring"].update(top=5), "top differs"),
        (
            "manifest.json",
            lambda m: m["options"]["knowledge"].update({"the topology": ""}),
            "links of the topology differ",
        ),
        ("context/datasets.parquet", lambda t: t.assign(dataset=t.dataset + "2"), "no dataset"),
        ("context/datasets.parquet", lambda t: t.assign(digest=""), "groups or pairs of plain"),
        ("context/sets.parquet", lambda t: t[1:], "names of the gene sets differ"),
        ("context/truth.parquet", lambda t: t[1:], "true pathways of plain differ"),
        (
            "manifest.json",
            lambda m: m["options"]["protocols"].update({"gene-labels": 1}),
            "gene-labels differ (2 and 1)",
        ),
    ],
)
def test_a_difference_is_named_and_nothing_is_written(runs, tmp_path, file, change, message):
    edit(runs[1] / file, change)
    with pytest.raises(EnrichbenchError, match=re.escape(message)):
        enrichbench.report(*runs, out=tmp_path / "both")
    assert not list((tmp_path / "both").iterdir())


def test_two_methods_of_one_name_are_refused(runs):
    manifest = runs[1] / "manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b'"ease"', b'"fisher"'))
    (runs[1] / ".enrichbench.json").unlink()
    pvalue_file(runs[1], "ease").rename(pvalue_file(runs[1], "fisher"))
    with pytest.raises(EnrichbenchError, match="both have fisher"):
        enrichbench.report(*runs)


@pytest.mark.parametrize("merging", [False, True])
@pytest.mark.parametrize("pattern", ["manifest.json", "context/truth.*", "pvalues/ease-*"])
def test_a_damaged_file_is_named(runs, pattern, merging):
    (path,) = runs[1].glob(pattern)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(EnrichbenchError, match=re.escape(f"{path}: the file is damaged")):
        enrichbench.report(*(runs if merging else runs[1:]))


def test_an_unknown_focus_gets_the_nearest_name(runs):
    with pytest.raises(EnrichbenchError, match="Did you mean 'fisher'"):
        enrichbench.report(runs[0], focus="fischer")
