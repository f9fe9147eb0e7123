"""The scorecards of 0.2.0, which tests/released has as that version wrote them."""

import shutil
import zipfile
from pathlib import Path

import pytest

import enrichbench
from enrichbench.scorecards import published
from support import ROOT


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch, in_process):
    with zipfile.ZipFile(ROOT / "tests/released/folders-0.2.0.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "cache"))
    shutil.copytree("cards", "published/yeast48")
    monkeypatch.setattr(published, "FOLDER", tmp_path / "published")


def test_they_have_blanks_for_the_new_scores_and_cannot_be_valid():
    board = enrichbench.leaderboard("yeast48")
    assert board[["identified", "identified_uncut", "found_elsewhere"]].isna().all(axis=None)
    assert set(board["note"]) == {"from 0.2.0"} and "valid" not in set(board["verdict"])
    assert board["fpr_gene_labels"].notna().all()


def test_a_new_run_stands_beside_them_without_their_planted_cases(caplog):
    board = enrichbench.run("yeast48", methods="ease", replicates=2, with_published=True)
    assert board["published"].any() and board["fpr_gene_labels"].notna().all()
    assert (board["auc"].isna() == board["published"]).all() and "NumPy" in caplog.text


def test_a_new_card_does_not_change_their_rows():
    before = enrichbench.leaderboard("yeast48").set_index("method")
    enrichbench.run("yeast48", methods="ease", replicates=2, out="new", report=False)
    (card,) = map(Path, enrichbench.publish("new")["file"])
    board = enrichbench.leaderboard("yeast48", cards=card).set_index("method")
    assert board.at["ease", "note"] == ""
    assert board.loc[before.index, "fpr_gene_labels"].equals(before["fpr_gene_labels"])
