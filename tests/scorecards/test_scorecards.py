"""`publish`, `verify`, `leaderboard` and `run --with-published`."""

import json
import shutil
from contextlib import suppress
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
from enrichbench.output.identity import disease_digest
from enrichbench.scorecards import published as published_module
from enrichbench.scorecards.card import Scorecard
from enrichbench.scorecards.comparing import board_of, require_comparable
from enrichbench.scorecards.packing import packed
from enrichbench.scorecards.reading import parse_card, read_card
from enrichbench.scorecards.seal import seal_of
from evaluators.examples import evidence_of, targets

pytestmark = pytest.mark.usefixtures("in_process")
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
    page = (tmp_path / "mine" / "report.html").read_text("utf-8")
    assert "could not be made" not in page and "mine minus each rival" in page
    assert set(pd.read_parquet(tmp_path / "mine" / "pvalues")["method"]) == {"mine"}
    monkeypatch.setattr(published_module, "FOLDER", tmp_path / "nowhere")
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
    assert read_card(card).standings.answered("observed").all()
    assert checked["dataset"].nunique() == 2 and str(tmp_path) not in card.read_text()
    assert len(enrichbench.leaderboard("halves", cards=card.parent)) == 5
    card.with_suffix(".py").write_text("raise SystemExit")
    with pytest.raises(EnrichbenchError, match="not the file that the card was made with"):
        enrichbench.verify(card)


def forged(path, change, target=None):
    """The card after `change` has had its way with it, under a new seal."""
    card = Scorecard.model_validate_json(path.read_text())
    change(card)
    (target := target or path).write_text(card.sealed().text())
    return target


def bump(protocol, name, by=1):
    def change(card):
        card.collections["even"].figures[protocol][name][0] += by

    return change


@pytest.mark.parametrize(
    ("protocol", "name"),
    [("observed", "called"), ("decoys", "called"), ("spike-in", "untouched_called")],
)
def test_one_altered_measure_fails_on_its_own_dataset_even_under_a_new_seal(card, protocol, name):
    forged(card, bump(protocol, name))
    assert len(enrichbench.verify(card, datasets="d2"))
    with pytest.raises(EnrichbenchError, match=f"d1 in even under {protocol}: {name}"):
        enrichbench.verify(card, datasets="d1")


def test_a_rank_that_counts_for_other_datasets_is_checked_on_its_own(card):
    ((_, tally),) = read_card(card).standings.tallies
    beaten = tally.measures["observed"]["beaten"]
    beaten[0, -1] = abs(beaten[0, -1] - 1)
    stored = {"beaten": packed("beaten", beaten)}
    forged(card, lambda x: x.collections["even"].figures["observed"].update(stored))
    with pytest.raises(EnrichbenchError, match="d1 in even under observed: beaten"):
        enrichbench.verify(card, datasets="d1")


def test_the_seal_is_checked_on_every_reading(published, tmp_path):
    content = json.loads(next(published.glob("fisher*")).read_text())
    content["collections"]["even"]["figures"]["observed"]["called"][0] += 1
    (path := tmp_path / "edited.json").write_text(json.dumps(content, indent=1))
    for read in (enrichbench.verify, lambda x: enrichbench.leaderboard("halves", cards=x)):
        with pytest.raises(EnrichbenchError, match="changed after it was written"):
            read(path)


def test_the_suite_says_what_the_diseases_are_whichever_datasets_are_drawn(card, published):
    def regroup(card):
        card.collections["odd"].datasets["disease"][0] = "z"

    with pytest.raises(EnrichbenchError, match="diseases of d0 are not the suite's"):
        read_card(forged(card, regroup))
    forged(card, lambda x: x.identity.parts["diseases"].update(d0=disease_digest("z")))
    with pytest.raises(EnrichbenchError, match="disease of d0 is another"):
        enrichbench.verify(card, datasets="d3")
    with pytest.raises(EnrichbenchError, match="diseases of d0 differ"):
        enrichbench.leaderboard("halves", cards=card)


def test_a_card_cannot_regroup_the_studies(card, published):
    forged(card, lambda x: x.collections["odd"].datasets.update(study=["one"] * 7))
    with pytest.raises(EnrichbenchError, match="disagree about the study of d0"):
        enrichbench.leaderboard("halves", cards=card)


def test_a_partial_card_is_marked_and_changes_no_other_row(run, published, tmp_path, caplog):
    before = enrichbench.leaderboard("halves")
    own = run("ease", datasets="d0,d1,d3", out=tmp_path / "run", report=False)
    (path,) = enrichbench.publish(tmp_path / "run")["file"]
    board = enrichbench.leaderboard("halves", cards=path)
    partial = board["note"] == "partial"
    pd.testing.assert_frame_equal(board[~partial].reset_index(drop=True), before)
    assert board.loc[partial, "found"].item() == own["found"].item() and "partial" in caplog.text
    assert board.loc[partial, "tier"].isna().all()
    assert "ease" not in set(enrichbench.leaderboard(input="matrix", cards=path)["method"])


def test_a_second_card_of_one_label_is_announced(published, caplog):
    enrichbench.leaderboard("halves", cards=next(published.glob("fisher*")))
    assert "two scorecards of fisher" in caplog.text


def test_a_card_says_whether_its_method_was_tuned(whole, published, tmp_path, caplog):
    files = enrichbench.publish(whole / "run", out=tmp_path, tuned=True)["file"]
    assert read_card(next(published.glob("fisher*"))).card.tuned is False
    enrichbench.leaderboard(input="matrix", cards=list(files))
    assert "fisher was developed on halves" in caplog.text


def test_verify_draws_only_the_datasets_at_hand(card, suite, tmp_path, caplog):
    copy = shutil.copytree(suite.parent, tmp_path / "suite")
    for name in ("datasets.tsv", "odd.tsv", "even.tsv"):
        table = pd.read_csv(copy / name, sep="\t")
        table["number"] = range(len(table))
        table[~table.iloc[:, 0].isin(["d2", "d5"])].to_csv(copy / name, sep="\t", index=False)
    checked = enrichbench.verify(card, datasets=7, suite=copy / "suite.yaml")
    assert set(checked["dataset"]) == {"d0", "d1", "d3", "d4", "d6"}
    assert "lacks 2, which cannot be checked: d2, d5" in caplog.text


def test_verify_shows_up_a_method_that_looks_at_its_batch(run, tmp_path):
    (tmp_path / "sly.py").write_text(
        "import numpy as np\nfrom enrichbench import method\n\n@method()\ndef sly(de, sets):\n"
        "    return np.full(sets.shape, 0.01 if len(de) == 1 else 0.5)\n"
    )
    run(str(tmp_path / "sly.py"), out=tmp_path / "run", report=False)
    with pytest.raises(EnrichbenchError, match="gives other figures"):
        enrichbench.verify(enrichbench.publish(tmp_path / "run")["file"].item(), datasets=1)


def test_a_card_s_label_runs_no_file(published, suite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("evil.py").write_text("open('ran', 'w')")
    label = "ensemble[of=evil.py+fisher]"
    path = forged(
        next(published.glob("fisher*")), lambda x: setattr(x.method, "label", label), Path("c.json")
    )
    with pytest.raises(EnrichbenchError, match=r"evil\.py, which is not run"):
        enrichbench.verify(path, suite=suite)
    assert not Path("ran").exists()


def many_datasets(card):
    own = card.collections["odd"]
    own.datasets = {name: values * 1000 for name, values in own.datasets.items()}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda x: x.collections.clear(), "not a scorecard"),
        (lambda x: x.protocols.pop(0), "protocols is incomplete"),
        (lambda x: x.collections["odd"].figures["decoys"].pop("below"), "lacks below under decoys"),
        (lambda x: x.collections["odd"].figures["observed"]["hits"].append(1), "not a scorecard"),
        (lambda x: x.collections["odd"].datasets.update(samples=[None] * 7), "not a scorecard"),
        (bump("observed", "found", 5), "found under observed has an impossible value"),
        (bump("decoys", "discovering", -9), "discovering under decoys has an impossible"),
        (bump("decoys", "called", 0.5), "called under decoys has an impossible"),
        (lambda x: x.collections["odd"].cuts.__setitem__(0, 0.0), "cuts are not its own"),
        (lambda x: setattr(x.collections["odd"], "sets", 10**9), "at most 20,000,000 packed"),
        (many_datasets, "at most 4,000 datasets"),
        (lambda x: setattr(x, "note", "x" * 10**7), "at most 10 MB"),
        (lambda x: setattr(x, "format_version", 3), "later version"),
    ],
)
def test_a_bad_card_is_named_even_under_a_new_seal(published, tmp_path, change, message):
    path = forged(next(published.glob("fisher*")), change, tmp_path / "bad.json")
    with pytest.raises(EnrichbenchError, match=f"bad.json: .*{message}"):
        enrichbench.leaderboard("halves", cards=path)


@pytest.mark.parametrize("text", ["", "[]", "null", '{"format_version": 2', "[" * 10**5, "\xff"])
def test_a_file_that_is_no_card_is_named(tmp_path, text):
    (tmp_path / "bad.json").write_text(text, encoding="latin-1")
    with pytest.raises(EnrichbenchError, match=r"bad\.json: not a scorecard"):
        read_card(tmp_path / "bad.json")


@given(st.data())
def test_a_card_with_any_value_replaced_is_refused_or_scored(whole, data):
    content = json.loads(next((whole / "published/halves").glob("fisher*")).read_text())
    parent, key = content, data.draw(st.sampled_from(["collections", "protocols", "identity"]))
    while isinstance(own := parent[key], dict | list) and own and data.draw(st.integers(0, 7)):
        keys = list(own) if isinstance(own, dict) else range(len(own))
        parent, key = own, data.draw(st.sampled_from(keys))
    parent[key] = data.draw(st.sampled_from([None, -1, 0, 10**30, 1e308, "", "x", [], {}, [[1]]]))
    with suppress(EnrichbenchError):
        loaded = parse_card(json.dumps(content | {"seal": seal_of(content)}), "card")
        assert len(board_of([], [loaded])[0].table()) == 1


@pytest.mark.parametrize("suite", published_module.published_suites())
def test_the_package_s_cards_are_comparable_complete_and_have_intervals(suite):
    cards = published_module.published_cards(suite)
    require_comparable(cards[0].card.identity, "the first", (each.card for each in cards))
    # Otherwise a run without a preset could neither verify them nor stand beside them.
    assert cards[0].card.identity.preset == "none"
    board = board_of(cards, [])[0].table()
    assert "partial" not in set(board["note"]) and not board["failed"].any()
    assert (board["identified_low"].notna() == (board["note"] == "")).all()


@pytest.mark.parametrize("suite", published_module.published_suites())
def test_the_package_s_cards_pass_the_checks_that_commands_spare_them(suite):
    for card, standings, text in published_module.published_cards(suite):
        checked = parse_card(text, card.method.label)
        assert checked.card == card and checked.standings.panel.rows.equals(standings.panel.rows)


def test_a_damaged_archive_of_cards_is_named(tmp_path):
    whole = (published_module.FOLDER / "causes" / published_module.OWN_CARDS).read_bytes()
    (cut := tmp_path / "cut.tar.xz").write_bytes(whole[:5000])
    with pytest.raises(EnrichbenchError, match=r"cut\.tar\.xz is damaged"):
        published_module.archived_cards(cut)


def test_the_package_s_cards_leave_the_wheel_under_25_megabytes():
    # The rest of the wheel takes about 12 MB, and the archives cannot be compressed again.
    assert sum(path.stat().st_size for path in published_module.FOLDER.rglob("*.*")) <= 12_000_000
