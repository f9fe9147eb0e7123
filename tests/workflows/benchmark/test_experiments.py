"""What an author does for a paper: sweeps, halves, the focus, and repeating the run."""

import json
import shutil

import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.datasets.suite import load_collections, read_suite_file
from enrichbench.registry.contestants import resolve
from support import CASE, registry

METHOD = """
from scipy import stats
from enrichbench import method
from helper import size

@method(per_case=True)
def mine(genes, sets, *, a=1.0, note=""):
    z = {name: genes.t[ids].sum() / size(ids) ** (a / 2) for name, ids in sets.items()}
    return {name: 2 * stats.norm.sf(abs(x)) for name, x in z.items()}
"""


def labels(text):
    return [each.label for each in resolve(text, registry())]


def test_a_sweep_is_every_combination():
    assert labels("camera[correlation=0|0.1,trend=true|false],ks") == [
        *(f"camera[correlation={x},trend={y}]" for x in ("0", "0.1") for y in ("true", "false")),
        "ks",
    ]
    assert labels("ensemble[of=ks+ulm|ks+camera(trend=true|false)]") == [
        "ensemble[of=ks+ulm]",
        "ensemble[of=ks+camera(trend=true)+camera(trend=false)]",
    ]
    with pytest.raises(EnrichbenchError, match="correlation=2"):
        labels("camera[correlation=0|2]")


def test_the_halves_share_no_disease_and_make_up_the_suite():
    def diseases(split, only=None):
        (suite,) = load_collections(*read_suite_file("starter"), only=only, split=split)
        return dict(suite.descriptions[["dataset", "disease"]].to_numpy())

    tune, test, whole = diseases("tune"), diseases("test"), diseases(None)
    assert tune | test == whole and not set(tune.values()) & set(test.values())
    assert abs(len(set(tune.values())) - len(set(test.values()))) <= 1
    assert list(diseases("test", [*list(tune)[:1], *list(test)[:1]])) == list(test)[:1]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    shutil.copytree(CASE, folder / "suite", ignore=shutil.ignore_patterns("expected"))
    (folder / "code").mkdir()
    (folder / "code/mine.py").write_text(METHOD)
    (folder / "code/helper.py").write_text("size = len")
    (folder / "code/broken.py").write_text(
        METHOD.replace("mine", "broken").replace("z = ", "z = 1 / 0, ")
    )
    methods = f"{folder}/code/mine.py[a=0.5|1|2],camera,{folder}/code/broken.py"
    options = {"replicates": 2, "focus": "mine[a=1]", "display_name": "Mine & Co", "jobs": 1}
    enrichbench.run(folder / "suite/suite.yaml", methods=methods, out=folder / "out", **options)
    return folder


def test_an_escaped_bar_is_text(study):
    (only,) = resolve(rf"{study}/code/mine.py[note=a\|b]", registry())
    assert only.settings["note"] == "a|b"


def test_the_paper_has_the_sweep_and_the_display_name(study):
    figures = study / "out/figures"
    sweep = pd.read_csv(next(figures.glob("sweep-a-*.tsv")), sep="\t")
    assert sweep["value"].tolist() == [0.5, 1, 2] and sweep["called"].is_monotonic_decreasing
    assert r"\textbf{\boldmath Mine \& Co}" in (figures / "leaderboard.tex").read_text()
    for name in ("sensitivity", "fair-scores", "pathway-fpr", "null-histograms", "cpu-time"):
        drawn = (figures / f"{name}.svg").read_text(encoding="utf-8")
        assert "Mine &amp; Co" in drawn and "#fbf0a0" in drawn and "mine[a=1]" not in drawn
    assert "could not be made" not in (study / "out/report.html").read_text(encoding="utf-8")


def test_the_paragraph_states_what_ran(study):
    text = (study / "out/figures/methods.txt").read_text(encoding="utf-8")
    for words in ("came from sets.gmt", "Power: the share", "Mine & Co was run as mine[a=1]"):
        assert words in text
    assert "scipy " in text.partition("imported")[2] and "broken" not in text


def test_the_manifest_repeats_the_run_after_everything_has_moved(study, tmp_path):
    def repeat(folder, **options):
        board = enrichbench.run(folder / "out/manifest.json", jobs=1, **options)
        before = pd.read_csv(folder / "out/leaderboard.tsv", sep="\t")
        pd.testing.assert_series_equal(board["fpr_gene_labels"], before["fpr_gene_labels"])

    moved = study.rename(tmp_path / "moved")
    try:
        (moved / "code").rename(moved / "gone")
        repeat(moved)
        (moved / "suite").rename(moved / "elsewhere")
        with pytest.raises(EnrichbenchError, match="--moved-to"):
            repeat(moved)
        repeat(moved, moved_to=moved / "elsewhere/suite.yaml")
    finally:
        for new, old in (("gone", "code"), ("elsewhere", "suite")):
            if (moved / new).exists():
                (moved / new).rename(moved / old)
        moved.rename(study)


def test_the_report_says_which_half_was_used(tmp_path):
    options = {"methods": "fisher", "protocols": "observed", "jobs": 1}
    enrichbench.run(split="test", out=tmp_path, **options)
    assert json.loads((tmp_path / "manifest.json").read_text())["options"]["split"] == "test"
    assert "test half" in (tmp_path / "report.html").read_text(encoding="utf-8")
    with pytest.raises(EnrichbenchError, match="unknown split"):
        enrichbench.run(split="train", **options)


def test_a_method_of_another_plugin_names_that_plugin():
    bare = type(registry())(**vars(registry()) | {"methods": {}})
    with pytest.raises(EnrichbenchError, match="enrichbench-python-tools"):
        bare.method("ulm@decoupler")


def test_offline_forbids_downloads(cold_cache):
    with pytest.raises(EnrichbenchError, match=r"cannot download .* while offline"):
        enrichbench.analyze(CASE / "plain", "reactome", offline=True)


@pytest.mark.docker
def test_offline_forbids_pulls():
    with pytest.raises(EnrichbenchError, match=r"cannot pull .* while offline"):
        enrichbench.images("fisher@r[image=none.invalid/absent:1]", offline=True)


def test_a_method_gets_the_usual_way_to_start_processes():
    @enrichbench.method()
    def asks(sets):
        import multiprocessing

        raise enrichbench.Skip(multiprocessing.get_start_method())

    out = enrichbench.check(asks)["detail"][0]
    assert out.endswith(("fork", "spawn", "forkserver"))


def test_check_tells_of_its_progress():
    class Counting(enrichbench.Watcher):
        total, steps = 0, ()

        def planned(self, to_do, stored):
            self.total += to_do

        def finished(self, cases, what):
            self.steps += (cases,)

    enrichbench.check("fisher", isolated=False, watcher=(watcher := Counting()))
    assert sum(watcher.steps) == watcher.total > 2 * max(watcher.steps)
