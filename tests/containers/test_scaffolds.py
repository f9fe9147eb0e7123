"""docs/plugins.md, followed for each language in an environment of its own."""

import dataclasses
import os
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.base.errors import EnrichbenchError
from enrichbench.model import Status
from enrichbench.registry import container_methods
from support import CASE, OWN, ROOT, run_cases, run_one, with_values

BASE = os.environ.get("ENRICHBENCH_BASE_IMAGE")
IN_IMAGES = [pytest.param(each, marks=pytest.mark.docker) for each in ("r", "cpp")]
PIP = ["pip", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def scaffold(language, parent):
    """The method of a new plugin, without installing it."""
    package = enrichbench.new_plugin("mine", language, parent=parent) / "enrichbench_mine"
    if language == "python":
        return package / "method.py"
    return container_methods(package / "registry.yaml")[0]


def python(folder, *arguments):
    """Run a module in `folder`, with what was installed into its `site` on the path."""
    done = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "site")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("language", ["python", *IN_IMAGES])
def test_scaffold_install_check_and_run(language, tmp_path):
    python(tmp_path, "enrichbench", "new-plugin", "mine", "--language", language)
    python(tmp_path, *PIP, "install", *OFFLINE, "--target", "site", "./enrichbench-mine")
    checked = python(tmp_path, "enrichbench", "check", "mine")
    assert checked.splitlines()[-1].startswith("pass: ") and "skipped" not in checked
    choice = ["--methods", "mine,gsea", "--jobs", 1, "--out", "out"]
    python(tmp_path, "enrichbench", "run", CASE / "suite.yaml", *choice)
    board = pd.read_csv(tmp_path / "out/leaderboard.tsv", sep="\t", index_col="method")
    assert set(board.index) == {"mine", "gsea"}
    assert (board.loc["mine", "failed"], board.loc["mine", "coverage"] > 0.8) == (0, True)


@pytest.mark.slow
def test_a_scaffold_passes_its_own_test(tmp_path):
    folder = enrichbench.new_plugin("My_method-2", parent=tmp_path)
    python(tmp_path, *PIP, "install", *OFFLINE, "--target", "site", folder)
    assert "1 passed" in python(tmp_path, "pytest", folder)


@pytest.mark.parametrize("language", IN_IMAGES)
def test_the_languages_agree_and_decline_alike(language, tmp_path):
    (tmp_path / "native").mkdir()
    methods = scaffold(language, tmp_path), scaffold("python", tmp_path / "native")
    theirs, ours = (run_one(each, OWN.dataset(), OWN.knowledge, base=BASE) for each in methods)
    assert ours["p_value"].notna().any()
    pd.testing.assert_frame_equal(theirs, ours, rtol=1e-9, atol=0)

    # No gene varies, so every t is 0.
    data = OWN.dataset()
    values = np.ones_like(data.values)
    for method in methods:
        (outcome,) = run_cases(method, with_values(data, values), OWN.knowledge, base=BASE).outcomes
        assert (outcome.status, outcome.message[-19:]) == (Status.SKIPPED, "give data that vary")


@pytest.mark.docker
def test_cpp_set_up_can_decline_every_case(tmp_path):
    method = scaffold("cpp", tmp_path)
    source = method.implementation.image.context / "method.cpp"
    decline = 'if (job.settings.size()) throw enrichbench::Skip("not\\ttoday");\nreturn [&job]'
    source.write_text(source.read_text().replace("return [&job]", decline))
    method = dataclasses.replace(method, name="declines")
    (outcome,) = run_cases(method, OWN.dataset(), OWN.knowledge, base=BASE).outcomes
    assert (outcome.status, outcome.message) == (Status.SKIPPED, "not today")


def test_the_wheel_holds_the_header_that_the_template_links_to(tmp_path):
    python(tmp_path, *PIP, "wheel", *OFFLINE, ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        header = wheel.read(
            "enrichbench/workflows/scaffold/templates/cpp/__PACKAGE__/image/job.hpp.in"
        )
    assert header == (ROOT / "containers/binox/job.hpp").read_bytes()


@pytest.mark.parametrize(
    ("name", "language", "cause"),
    [
        *(
            (bad, "python", "cannot name")
            for bad in ("", "../up", "a b", "1a", "a-", "é", "a" * 41)
        ),
        ("Fisher", "r", "a method called"),
        ("methods", "r", "installed already"),
        ("fine", "fortran", "unknown language"),
    ],
)
def test_bad_and_taken_names_are_refused(name, language, cause, tmp_path):
    with pytest.raises(EnrichbenchError, match=cause):
        enrichbench.new_plugin(name, language, parent=tmp_path)
    assert not list(tmp_path.iterdir())


def test_nothing_is_overwritten(tmp_path):
    source = scaffold("python", tmp_path)
    source.write_text("my work")
    with pytest.raises(EnrichbenchError, match="exists already"):
        scaffold("r", tmp_path)
    assert source.read_text() == "my work"
