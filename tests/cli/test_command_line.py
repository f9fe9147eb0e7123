import shutil
import signal
import subprocess
import sys

import pandas as pd
import pytest

import enrichbench
from enrichbench import cli
from enrichbench.output.tables import write_tsv
from helpers.runs import SUITE, pvalues
from support import CASE

pytestmark = pytest.mark.usefixtures("no_report")
QUICK = ("--methods", "fisher,control-size", "--protocols", "observed", "--jobs", "1")


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs the command line in this process, and returns what it exits with."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)

    def call(*words):
        monkeypatch.setattr(sys, "argv", ["enrichbench", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            cli.main()
        return end.value.code

    return call


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_run_prints_a_leaderboard_and_writes_the_documented_files(command, tmp_path, capsys):
    assert command("run", SUITE, *QUICK) == 0
    assert "control-size *" in capsys.readouterr().out
    out = tmp_path / "enrichbench-run"
    scores = ["tpr", "called", "fpr_gene_labels", "fpr_sample_labels", "g_mean", "rank_score"]
    wanted = {f"{s}{end}" for s in (*scores, "specific_gain") for end in ("", "_low", "_high")}
    board = pd.read_csv(out / "leaderboard.tsv", sep="\t")
    assert {*wanted, "method", "coverage", "cpu_seconds", "control"} <= set(board)
    assert len(pvalues(out)) == 2 * 4 * 24 and (out / "manifest.json").exists()


def replace(name, old, new):
    return lambda suite: (suite / name).write_text((suite / name).read_text().replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "options", "named"),
    [
        (lambda suite: (suite / "sets.gmt").unlink(), (), ("sets.gmt", "no such file")),
        (replace("suite.yaml", "networks", "netwroks"), (), ("suite.yaml", "netwroks", "networks")),
        (replace("suite.yaml", "name:", "- name: ["), (), ("suite.yaml", "YAML")),
        (replace("plain/samples.tsv", "s16", "s61"), (), ("samples.tsv", "s61", "s16")),
        (replace("sets.gmt", "\t1", "\tENSG1"), (), ("sets.gmt", "expression.tsv", "gene id")),
        (replace("datasets.tsv", "sim00002", "sim2"), (), ("datasets.tsv", "sim2")),
        (None, ("--methods", "fischer"), ("fischer", "'fisher'")),
        (None, ("--methods", "gsea[permutations=few]"), ("gsea", "permutations")),
        (None, ("--methods", "neat[biogrid]"), ("biogrid", "simulated")),
        (None, ("--protocols", "gene-label"), ("gene-labels",)),
        (None, ("--list-rule", "q:5"), ("q:5",)),
        (None, ("--replicates", "0"), ("replicates",)),
        (None, ("--jobs", "0"), ("jobs",)),
        (None, ("--preset", "nguyen"), ("nguyen2019",)),
    ],
)
def test_bad_input_is_one_message_and_leaves_results_whole(
    command, tmp_path, spoil, options, named
):
    suite = shutil.copytree(CASE, tmp_path / "suite", ignore=shutil.ignore_patterns("expected"))
    assert command("run", suite / "suite.yaml", *QUICK, "--out", "out") == 0
    before = contents(tmp_path / "out")
    if spoil:
        spoil(suite)
    message = command("run", suite / "suite.yaml", *QUICK, *options, "--out", "out")
    assert message.startswith("error: ") and all(word in message for word in named), message
    assert contents(tmp_path / "out") == before


def test_a_run_replaces_its_own_files_and_no_others(command, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    assert command("run", SUITE, *QUICK, "--out", out) == 0
    assert command("run", SUITE, *QUICK, "--methods", "ease", "--out", out) == 0
    assert set(pvalues(out).method) == {"ease"} and (out / "notes.txt").read_text() == "mine"

    (out / "leaderboard.tsv").write_text("edited by hand")
    before = contents(out)
    assert "leaderboard.tsv" in command("run", SUITE, *QUICK, "--out", out)
    assert contents(out) == before


def test_a_folder_with_anothers_report_is_refused(command, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert "report.html" in command("run", SUITE, *QUICK, "--out", tmp_path)
    assert (tmp_path / "report.html").read_text("utf-8") == "mine"


def test_methods_lists_every_method(command, capsys):
    assert command("methods") == 0
    first = capsys.readouterr().out
    assert "pscore (reconstruction)" in first
    assert all(f"\n{name} " in first for name in enrichbench.methods().method)


def test_help_loads_no_numerical_library():
    script = "import sys, enrichbench.cli as c; c.make_app(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_names_that_a_spreadsheet_would_run_stay_text(tmp_path):
    write_tsv(
        pd.DataFrame({"name": ["=1+1", "@x", "plain"], "value": [-1.5, 2, 3]}), tmp_path / "t"
    )
    assert (tmp_path / "t").read_text().splitlines()[1:] == [
        "'=1+1\t-1.5",
        "'@x\t2.0",
        "plain\t3.0",
    ]
