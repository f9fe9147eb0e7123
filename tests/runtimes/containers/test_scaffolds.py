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
from enrichbench.workflows.scaffold.new_plugin import TEMPLATES
from support import CASE, OWN, ROOT, run_cases, run_one, weighted, with_values

BASE = os.environ.get("ENRICHBENCH_BASE_IMAGE")
IN_IMAGES = [
    pytest.param(each, marks=pytest.mark.docker) for each in ("r", "cpp", "python --container")
]
PIP = ["pip", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def scaffold(language, parent):
    """The method of a new plugin, without installing it."""
    language, _, container = language.partition(" ")
    folder = enrichbench.new_plugin("mine", language, container=bool(container), parent=parent)
    package = folder / "enrichbench_mine"
    if language == "python" and not container:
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


# Edits of the Python template.
KINDS = {
    "": {},
    "score": {
        'returns="p-value"': 'returns="score"',
        '"p_value": math.erfc(abs(z) / math.sqrt(2)), ': "",
    },
    "signed sets": {
        "sets: dict[str, list[str]]": "weights",
        "in sets.items()": "in weights.items()",
        "t[members].mean() - centre": "members @ (t[members.index] - centre)"
        " / math.sqrt(size * (members @ members))",
    },
}


@pytest.mark.parametrize(
    ("language", "kind"),
    [
        *(("python", kind) for kind in KINDS),
        *(pytest.param(*each.values, "", marks=each.marks) for each in IN_IMAGES),
    ],
)
def test_scaffold_install_check_and_run(language, kind, tmp_path):
    python(tmp_path, "enrichbench", "new-plugin", "mine", "--language", *language.split())
    for old, new in KINDS[kind].items():
        source = tmp_path / "enrichbench-mine/enrichbench_mine/method.py"
        assert old in source.read_text()
        source.write_text(source.read_text().replace(old, new))
    python(tmp_path, *PIP, "install", *OFFLINE, "--target", "site", "./enrichbench-mine")
    checked = python(tmp_path, "enrichbench", "check", "mine")
    assert checked.splitlines()[-1].startswith("pass: ") and "skipped" not in checked
    sets, suite = weighted(OWN.knowledge).sets, CASE / "suite.yaml"
    if kind == "signed sets":
        pairs = {"set": sets.names.repeat(sets.sizes), "gene": sets.genes[sets.membership.indices]}
        pd.DataFrame(pairs | {"weight": sets.weights}).to_csv(tmp_path / "sets.csv", index=False)
        suite = tmp_path / "suite.yaml"
        suite.write_text(f"datasets: {CASE / 'datasets.tsv'}\nsets: sets.csv\nmin_size: 5")
    mine = "mine[calibrate=39]" if kind == "score" else "mine"
    choice = ["--methods", f"{mine},gsea", "--replicates", 2, "--jobs", 1, "--out", "out"]
    python(tmp_path, "enrichbench", "run", suite, *choice)
    board = pd.read_csv(tmp_path / "out/leaderboard.tsv", sep="\t", index_col="method")
    assert set(board.index) == {mine, "gsea"}
    assert (board.loc[mine, "failed"], board.loc[mine, "coverage"] > 0.8) == (0, True)
    assert board.loc[mine, ["rank_score", "fpr_gene_labels"]].notna().all()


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


SCORING = {
    "r": """test <- function(case) each_set(case$weights, function(w) {
      sum(w * rowSums(case$counts)[names(w)] * nchar(case$symbols[names(w)]))
    })""",
    "python --container": """def test(case):
    totals = case.counts.sum(axis=1) * case.symbols.str.len()
    return {name: own @ totals[own.index] for name, own in case.weights.items()}""",
}


@pytest.mark.docker
@pytest.mark.parametrize("language", SCORING)
def test_containers_get_counts_symbols_and_weights_and_may_return_a_score(language, tmp_path):
    @enrichbench.method(per_case=True, returns="score")
    def native(counts, symbols, weights):
        totals = counts.sum(axis=1) * symbols.str.len()
        return {name: own @ totals[own.index] for name, own in weights.items()}

    method = scaffold(language, tmp_path)
    method.implementation.files[0].write_text(SCORING[language])
    method = dataclasses.replace(method, needs=("counts", "symbols", "weights"), returns="score")
    data, knowledge = OWN.dataset("counts"), weighted(OWN.knowledge)
    theirs, ours = (run_one(each, data, knowledge, base=BASE) for each in (method, native))
    pd.testing.assert_frame_equal(theirs, ours)


def test_the_scaffolds_header_is_the_one_that_binox_uses():
    """It is a copy, since git on Windows checks out a symbolic link as a line of text."""
    copy = TEMPLATES / "cpp/__PACKAGE__/image/job.hpp.in"
    assert copy.read_bytes() == (ROOT / "containers/binox/job.hpp").read_bytes()
