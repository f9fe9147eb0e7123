"""An output folder holds one whole run, and loses nothing of its user's."""

import itertools
import json
import os
import shutil
import signal
from pathlib import Path

import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.base.digests import checksum
from enrichbench.output.folder import Output
from enrichbench.output.transaction import files_below, recover
from support import CASE


def analyze(out, data=CASE / "plain", **options):
    return enrichbench.analyze(data, CASE / "sets.gmt", out=out, calibrate=0, **options)


@pytest.fixture
def folder(tmp_path, monkeypatch, no_report):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    # PyArrow takes a name with a colon for an address. Windows allows no such name.
    folder = Path("run" if os.name == "nt" else "run-10:30")
    analyze(folder)
    return folder


def test_hidden_files_and_a_tilde_are_no_obstacle(folder):
    (folder / "tables/.DS_Store").touch()
    analyze(folder)
    enrichbench.report(folder, out="~/copy")
    assert (folder / "tables/.DS_Store").exists() and Path("copy/results.tsv").exists()


def test_no_command_removes_its_input_or_another_s_results(folder):
    before = (folder / "tables/genes.tsv").read_bytes()
    with pytest.raises(EnrichbenchError, match="results of analyze"):
        enrichbench.run(CASE / "suite.yaml", out=folder)
    with pytest.raises(EnrichbenchError, match="is an input"):
        analyze(folder, folder / "tables/genes.tsv", id_column="gene")
    assert (folder / "tables/genes.tsv").read_bytes() == before


def test_report_refuses_what_is_not_as_written_and_its_advice_works(folder):
    path = folder / "context/ranked.parquet"
    pd.read_parquet(path.absolute()).assign(q=0.0).to_parquet(path.absolute())
    with pytest.raises(EnrichbenchError, match="damaged; delete it"):
        enrichbench.report(folder)
    path.unlink()
    analyze(folder)
    assert len(enrichbench.report(folder))


OLD = {"manifest.json": "old", "results.tsv": "old", "tables/a": "old", "tables/gone": "old"}
NEW = {"manifest.json": "new", "results.tsv": "new", "tables/a": "new", "logs/added": "new"}
OWN = {"notes.txt": "mine", "tables/notes.txt": "mine"}
# Each run's files and its ledger move once.
MOVES = len(OLD) + len(NEW) + 2


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def output(root, command="analyze"):
    return Output(root, ["manifest.json", "results.tsv", "tables", "logs"], command)


def write(to, files):
    with to.staging() as staged:
        put(staged, files)


def visible(root):
    return {name: (root / name).read_text() for name in files_below(root) if name[0] != "."}


@pytest.fixture
def used(tmp_path):
    """A folder with a run and a user's own files."""
    write(output(tmp_path / "out"), OLD)
    put(tmp_path / "out", OWN)
    return tmp_path / "out"


def before_move(monkeypatch, number, action):
    moves, rename = itertools.count(), Path.rename

    def watched(source, target):
        if next(moves) == number:
            action()
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", watched)


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with SIGINT ignored, and the tests may be such a job."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("move", range(MOVES))
def test_ctrl_c_at_any_move_leaves_the_old_run(used, monkeypatch, move):
    before_move(monkeypatch, move, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        write(output(used), NEW)
    assert visible(used) == OLD | OWN and not list(used.glob(".staging*"))
    write(output(used), NEW)
    assert visible(used) == NEW | OWN


@pytest.mark.parametrize("move", range(MOVES))
def test_what_a_kill_at_any_move_leaves_is_no_mix_and_is_undone(used, monkeypatch, move):
    killed = used.with_name("killed")
    before_move(monkeypatch, move, lambda: shutil.copytree(used, killed))
    write(output(used), NEW)
    left = visible(killed)
    assert not {"old", "new"} <= set(left.values())
    assert "manifest.json" not in left or left == OLD | OWN
    recover(killed)
    assert visible(killed) == OLD | OWN
    write(output(killed), NEW)
    assert visible(killed) == visible(used) == NEW | OWN


def test_a_file_that_windows_will_not_move_is_named_and_nothing_is_lost(used, monkeypatch):
    rename = Path.rename

    def refusing(source, target):
        if source == used / "results.tsv":
            raise PermissionError(13, "being used by another process")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refusing)
    with pytest.raises(EnrichbenchError, match=r"results\.tsv cannot be replaced.*close it"):
        write(output(used), NEW)
    assert visible(used) == OLD | OWN


@pytest.mark.parametrize("command", ["analyze", "run"])
def test_results_that_appear_during_a_command_are_kept(tmp_path, command):
    slow = output(tmp_path, command)
    write(output(tmp_path), OLD)
    with pytest.raises(EnrichbenchError, match="choose another folder"):
        write(slow, NEW)
    assert visible(tmp_path) == OLD


def test_a_site_is_replaced_by_a_site_alone(tmp_path):
    def site():
        return Output(tmp_path, ["index.html", "method-*.html"], "leaderboard")

    write(site(), {"index.html": "old", "method-a.html": "old"})
    write(site(), {"index.html": "new"})
    assert visible(tmp_path) == {"index.html": "new"}
    with pytest.raises(EnrichbenchError, match="results of leaderboard"):
        output(tmp_path)
    (tmp_path / "index.html").unlink()
    write(output(tmp_path), NEW)


def test_a_sent_ledger_or_journal_moves_nothing_outside_its_folder(used):
    put(used.parent, {"thesis.txt": "mine"})
    claim = json.dumps({"files": {"../thesis.txt": [checksum(used.parent / "thesis.txt")]}})
    put(used, {".staging.x.y/journal.json": claim})
    recover(used)
    assert (used.parent / "thesis.txt").read_text() == "mine"


def test_staged_files_are_as_readable_as_any_others(tmp_path):
    (tmp_path / "plain").mkdir()
    with output(tmp_path).staging() as staged:
        modes = {each.stat().st_mode for each in (staged, staged.parent, tmp_path / "plain")}
    assert len(modes) == 1
