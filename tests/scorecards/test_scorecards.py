"""`publish`, `verify`, `leaderboard` and `run --with-published`."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.false_positives import thresholds
from enrichbench.evaluators.scores import Scores
from enrichbench.scorecards import shelf
from evaluators.examples import evidence_of, targets

TIMES = ["cpu_seconds", "cpu_seconds_batch", "published"]


def same(a, b):
    pd.testing.assert_frame_equal(a.drop(columns=TIMES), b.drop(columns=TIMES))


def test_scores_from_cards_equal_those_from_the_p_values(run, published):
    same(enrichbench.leaderboard("halves"), run())


@pytest.mark.parametrize(
    "less",
    [
        {},
        {"datasets": "d5,d1,d3"},
        {"protocols": "observed,sample-labels,spike-in"},
        {"protocols": "gene-labels", "datasets": "d2"},
    ],
    ids=str,
)
def test_a_run_among_the_published_equals_a_run_of_all(run, published, less):
    among = run("ease", with_published=True, **less)
    same(among, run("ease,fisher,camera,roast,control-random", **less))
    assert list(among.loc[~among["published"], "method"]) == ["ease"]


@given(st.integers(0, 10**6), st.sets(st.integers(0, 5), min_size=1))
def test_matched_sensitivity_on_any_datasets_is_that_at_their_own_threshold(seed, chosen):
    rng, rows = np.random.default_rng(seed), np.array(sorted(chosen))
    observed = rng.integers(1, 12, (6, 8)) / 60
    null = rng.integers(1, 61, (6, 5, 8)) / 60 * rng.uniform(0.3, 1, (6, 1, 1)).round(1)
    everything = evidence_of({"m": {"observed": observed, "decoys": null}}, targets(*range(6)))
    part = evidence_of({"m": {"observed": observed[rows], "decoys": null[rows]}})
    cut = thresholds(part)["threshold"].item()
    found = Scores(standings_of(everything).on(rows)).every["tpr_matched"][0, 0]
    assert found == pytest.approx(np.mean(observed[rows, rows] < cut * (1 - 1e-9)))


def test_a_folder_keeps_its_rivals_and_its_report_sets_the_method_against_them(
    run, suite, published, tmp_path, monkeypatch
):
    board = run(str(suite.with_name("mine.py")), with_published=True, out=tmp_path / "mine")
    page = (tmp_path / "mine" / "report.html").read_text()
    assert "could not be made" not in page and "mine minus each rival" in page
    assert set(pd.read_parquet(tmp_path / "mine" / "pvalues")["method"]) == {"mine"}
    monkeypatch.setattr(shelf, "FOLDER", tmp_path / "nowhere")
    monkeypatch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
    pd.testing.assert_frame_equal(enrichbench.report(tmp_path / "mine"), board)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, r"seeds differ \(2 and 1\)"),
        ({"replicates": 2}, "replicates of gene-labels differ"),
        ({"min_size": 18}, "gene sets in (odd|even)"),
        ({"filter_counts": False}, "filtered counts, groups or pairs of d2, d5"),
    ],
)
def test_other_data_or_cases_are_refused_by_name(run, published, change, message):
    with pytest.raises(EnrichbenchError, match=message):
        run("ease", with_published=True, **change)


@pytest.fixture
def card(run, suite, tmp_path, no_drawing):
    run(str(suite.with_name("mine.py")), out=tmp_path / "run")
    return Path(enrichbench.publish(tmp_path / "run")["file"].item())


def test_a_card_of_a_lone_file_verifies_and_joins_the_board(card, published, tmp_path):
    checked = enrichbench.verify(card, datasets=2, seed=1, jobs=1)
    assert shelf.read_card(card).standings.answered("observed").all()
    assert checked["dataset"].nunique() == 2 and str(tmp_path) not in card.read_text()
    assert len(enrichbench.leaderboard("halves", cards=card.parent)) == 5
    card.with_suffix(".py").write_text("raise SystemExit")
    with pytest.raises(EnrichbenchError, match="not the file that the card was made with"):
        enrichbench.verify(card)


@pytest.mark.parametrize(
    ("protocol", "name"), [("observed", "found"), ("decoys", "called"), ("spike-in", "tested")]
)
def test_one_altered_figure_fails_even_under_a_new_seal(card, protocol, name):
    content = json.loads(card.read_text())
    content["collections"]["even"]["figures"][protocol][name][0] += 1
    card.write_text(json.dumps(content, indent=1))
    with pytest.raises(EnrichbenchError, match="changed after it was written"):
        enrichbench.verify(card)
    card.write_text(shelf.read_card(card).card.sealed().text())
    with pytest.raises(EnrichbenchError, match=f"d1 in even under {protocol}: {name}"):
        enrichbench.verify(card, datasets=7, jobs=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:300], "not a scorecard"),
        (lambda text: text.replace('"hits":[', '"hits":[1,'), "not a scorecard"),
        (lambda text: '{"format_version": 2}', "later version"),
    ],
)
def test_a_bad_card_is_named(published, tmp_path, change, message):
    path = Path(shutil.copy(next(published.glob("*.json")), tmp_path))
    path.write_text(change(path.read_text()))
    with pytest.raises(EnrichbenchError, match=f"{path.name}: .*{message}"):
        enrichbench.leaderboard("halves", cards=path)


@pytest.mark.parametrize("suite", ["causes", "encode", "diseases"])
def test_the_package_s_cards_are_sealed_comparable_and_ordered_with_intervals(suite):
    entries = shelf.published(suite)
    shelf.require_comparable(entries[0].card.identity, "the first", entries)
    assert all(card.seal == card.sealed().seal for card, _ in entries)
    board = enrichbench.leaderboard(suite)
    assert board["specific_gain_low"].notna().all() and not board["failed"].any()


def test_the_package_s_cards_fit_in_five_megabytes():
    assert sum(path.stat().st_size for path in shelf.FOLDER.rglob("*.*")) <= 5_000_000
