"""Scores that users act on, against examples worked out on paper or by plain loops."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy import nan

from enrichbench.evaluators.bootstrap import dataset_weights
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.datasets import reproducibility
from enrichbench.evaluators.false_positives import thresholds
from enrichbench.evaluators.precision_recall import precision_recall
from enrichbench.evaluators.sample_size import sample_size, top_overlap
from enrichbench.evaluators.scenarios import power_by_scenario
from enrichbench.evaluators.scores import leads as leads_of_measures
from evaluators.examples import (
    assert_row,
    evidence_of,
    graph_gain,
    leaderboard,
    planted,
    row,
    targets,
)

pytestmark = pytest.mark.filterwarnings("error")
UNIFORM = (np.arange(40).reshape(1, 10, 4) + 0.5) / 40
LIBERAL = UNIFORM**3


def test_found_corrects_for_all_sets_whether_tested_or_not():
    p = {
        "second of four": {"observed": [[0.024, 0.001, 0.5, 0.5]]},
        "just short": {"observed": [[0.026, 0.001, 0.5, 0.5]]},
        "alone": {"observed": [[0.026, nan, nan, nan]]},
    }
    board = leaderboard(evidence_of(p, targets(0))).set_index("method")
    assert board.loc[list(p), "found"].tolist() == [1, 0, 0]


def test_any_discovery_is_that_of_the_worst_null():
    quiet, alarm = [0.02, 0.5, 0.5, 0.5], [0.01, 0.5, 0.5, 0.5]
    nulls = {"gene-labels": [[quiet] * 4], "decoys": [[alarm, alarm, alarm, quiet]]}
    nulls["sample-labels"] = [[alarm, quiet, quiet, quiet]]
    assert_row(row(leaderboard(evidence_of({"m": nulls})), method="m"), any_discovery=3 / 4)


@pytest.mark.parametrize(
    ("null", "fails", "verdict"),
    [
        ("competitive", None, "valid"),
        ("competitive", "sample-labels", "own null only"),
        ("competitive", "decoys", "liberal"),
        ("self-contained", "decoys", "own null only"),
        ("self-contained", "sample-labels", "liberal"),
        ("hybrid", "sample-labels", "liberal"),
        ("", "decoys", "liberal"),
    ],
)
def test_a_verdict_holds_a_method_to_the_null_that_it_declares(null, fails, verdict):
    p = {x: LIBERAL if x == fails else UNIFORM for x in ("gene-labels", "sample-labels", "decoys")}
    board = leaderboard(evidence_of({"m": p}, records={"m": {"null": null}}))
    assert board["verdict"].tolist() == [verdict]


def test_a_method_is_not_valid_for_dodging_a_null():
    p = {"all": {"gene-labels": UNIFORM, "decoys": UNIFORM}, "one": {"gene-labels": UNIFORM}}
    assert leaderboard(evidence_of(p))["verdict"].tolist() == ["valid", ""]


def test_a_self_contained_method_has_its_power_at_its_own_threshold():
    p = {"gene-labels": LIBERAL, "sample-labels": UNIFORM, "spike-in": [[[0.03, 0.5, 0.5, 0.5]]]}
    records = {"own": {"null": "self-contained"}, "other": {"null": "competitive"}}
    evidence = evidence_of(
        dict.fromkeys(records, p), records=records, planted=planted((0, 0, 0, 1))
    )
    assert leaderboard(evidence).set_index("method")["power"].to_dict() == {"own": 1, "other": 0}
    assert_row(row(thresholds(evidence), method="own"), power_threshold=2.5 / 40)


def board_of(diseases, **scoring):
    """`sharp` has the better ranks of known targets, and `strong` more power on planted sets."""
    n = len(diseases)

    def results(null, own_target, planted_p):
        observed = np.where(np.eye(n, 8, dtype=bool), own_target, 0.5)
        spiked = np.tile([planted_p, *[0.5] * 7], (n, 4, 1))
        # The smallest null p-values go to sets that are no targets, or they would be false alarms.
        nulls = [null.reshape(5, 8)[:, ::-1]] * n
        return {"observed": observed, "gene-labels": nulls, "spike-in": spiked}

    p = {
        "a control": results(UNIFORM, 1e-9, 1e-9),
        "a liar": results(LIBERAL, 1e-9, 1e-9),
        "sharp": results(UNIFORM, 0.1, 0.4),
        "strong": results(UNIFORM, 0.5, 1e-9),
    }
    cases = planted(*((d, r, 0, 1.0) for d in range(n) for r in range(4)))
    records = {"a control": {"control": True}}
    return leaderboard(
        evidence_of(p, targets(*range(n)), diseases, records, scoring, planted=cases)
    )


def test_identified_orders_the_methods_whatever_their_verdicts():
    board = board_of("abcde")
    assert board["method"].tolist() == ["a liar", "sharp", "strong", "a control"]
    np.testing.assert_array_equal(board["tier"], [1, 2, 2, nan])


def test_under_a_paper_s_order_valid_methods_lead_by_a_score_that_has_an_interval():
    order = {"order": ["specific_gain", "power"]}
    board = board_of("abcde", **order)
    assert board["method"].tolist() == ["sharp", "strong", "a liar", "a control"]
    assert board["tier"].isna().all()
    few = board_of("abc", **order)
    assert few["method"].tolist() == ["strong", "sharp", "a liar", "a control"]
    assert few["specific_gain_low"].isna().all() and few["power_low"].notna().all()
    assert board_of("ab", **order)["method"].tolist()[:2] == ["sharp", "strong"]  # By name.


def test_a_disease_gains_no_weight_from_more_datasets():
    rng = np.random.default_rng(0)
    observed, null = rng.random((6, 30)) ** 3, rng.random((6, 4, 30)) ** 2

    def scores(rows, **scoring):
        p = {"m": {"observed": observed[rows], "decoys": null[rows]}}
        truth = [
            (d, s, "related", 1) for d, own in enumerate(rows) for s in range(own, 3 * own + 2)
        ]
        board = leaderboard(evidence_of(p, truth, ["abcdef"[i] for i in rows], scoring=scoring))
        return board.filter(regex="^(tpr|found|called|fpr_decoys|any_discovery|specific_gain)")

    once, repeated = [*range(6)], [*range(6), 5, 5, 5]
    kept = [name for name in scores(once) if "matched" not in name]
    pd.testing.assert_frame_equal(scores(once)[kept], scores(repeated)[kept])
    assert scores(once, weigh="datasets")["tpr"][0] != scores(repeated, weigh="datasets")["tpr"][0]


def test_contrasts_of_one_study_are_drawn_together_and_never_compared():
    p = {"m": {"observed": np.where(np.eye(8, dtype=bool), 0.01, 0.5)}}
    evidence = evidence_of(
        p, targets(*range(8)), "abcdefgg", studies=["x", "x", "", "", "", "", "y", "y"]
    )
    weights = dataset_weights(evidence.panel)
    assert (weights[:, 0] == weights[:, 1]).all() and (weights[:, 2] != weights[:, 3]).any()
    assert reproducibility(evidence).empty
    one_study = leaderboard(evidence_of(p, targets(*range(8)), studies="xxxxxxxx"))
    assert one_study[["specific_gain", "tpr_low"]].isna().all(axis=None)


def leads(p, true):
    truth = [(d, s, "related", 1) for d, s in zip(*np.nonzero(true), strict=True)]
    ((tally,),) = standings_of(evidence_of({"m": {"observed": p}}, truth)).tallies
    return leads_of_measures(tally.measures["observed"], tally.true_sets)


def plain_leads(p, true):
    def won(d, s, t):
        return (
            nan if np.isnan(p[d, [s, t]]).any() else (p[d, s] < p[d, t]) + (p[d, s] == p[d, t]) / 2
        )

    found = np.zeros((len(p), len(p)))
    for i, j, s, t in product(*[range(len(p))] * 2, *[range(p.shape[1])] * 2):
        if true[i, s] and s != t and not np.isnan([won(i, s, t), won(j, s, t)]).all():
            lead = np.nan_to_num(won(i, s, t)) - np.nan_to_num(won(j, s, t), nan=1)
            found[i, j] += lead / true[i].sum()
    return found


@given(st.integers(0, 10**6))
def test_leads_equal_a_plain_loop_and_never_rise_as_a_result_loses_sets(seed):
    rng = np.random.default_rng(seed)
    p, true = rng.random((3, 8)).round(1), rng.random((3, 8)) < 0.3
    gappy, one = np.where(rng.random(p.shape) < 0.3, nan, p), p.copy()
    np.testing.assert_allclose(
        leads(gappy, true), plain_leads(gappy, true) * true.sum(axis=1)[:, None], atol=1e-12
    )
    one[0] = gappy[0]
    assert (leads(one, true) <= leads(p, true) + 1e-12).all()


def test_testing_only_the_target_wins_the_papers_score_and_no_headline_score():
    honest = np.where(np.eye(6, 20, dtype=bool), 0.2, np.linspace(0.01, 1, 20))
    cheat = np.where(np.eye(6, 20, dtype=bool), 0.9, nan)
    p = {"cheat": cheat, "honest": honest}
    p = {name: {"observed": x, "spike-in": x[:, None]} for name, x in p.items()}
    cases = planted(*((d, 0, d, 1.0) for d in range(6)))
    board = leaderboard(evidence_of(p, targets(*range(6)), planted=cases)).set_index("method")
    assert board["rank_score"].idxmax() == "cheat"
    assert board.loc["cheat", ["found", "specific_gain", "auc"]].tolist() == [0, 0, 0]


def test_shifts_in_neighbours_stand_apart_from_the_headline():
    hit, miss = [0.001, 0.5, 0.5, 0.5], [0.5] * 4
    p = {"gene-labels": UNIFORM, "spike-in": [[hit, miss]], "neighbours": [[hit, miss, miss]]}
    # The second spike-in is as a folder of version 0.1.0 holds it.
    mixed = planted((0, 0, 0, 1.0), (0, 1, 0, 1.0)).assign(place=["members", "neighbours"])
    beside = planted(*((0, r, 0, 1.0) for r in range(3))).assign(place="neighbours")
    evidence = evidence_of({"m": p}, planted=mixed, planted_neighbours=beside)
    assert_row(row(leaderboard(evidence), method="m"), power=1, power_neighbours=1 / 3)
    assert_row(row(power_by_scenario(evidence), level="neighbours"), power=1 / 3, cases=3)


def test_lone_and_batched_times_stand_apart():
    evidence = evidence_of({"m": {"observed": [[0.5] * 4], "gene-labels": UNIFORM}})
    evidence.context["cases"]["cpu_seconds"] = [3, *[0.25] * 10]
    assert_row(row(leaderboard(evidence), method="m"), cpu_seconds=3, cpu_seconds_batch=0.25)


def test_precision_and_recall_at_each_cut():
    p = {"m": {"observed": [[0.01, 0.02, 0.3, 0.04], [0.03, nan, 0.03, 0.9]]}}
    truth = [(0, 0, "target", 0), (0, 2, "related", 1), (1, 0, "target", 0), (1, 1, "related", 1)]
    table = precision_recall(evidence_of(p, truth))
    expected = [[0.01, 1 / 4, 1], [0.03, 2 / 4, 2 / 4], [0.3, 3 / 4, 3 / 6]]
    np.testing.assert_allclose(table[["cut", "recall", "precision"]], expected)


def test_the_real_graph_is_set_against_its_own_rewired_twin():
    found, missed = {"observed": [[0.01, 0.5]] * 5}, {"observed": [[0.5, 0.5]] * 5}
    p = {"a[net]": found, "a[net,rewired=true]": missed, "a[other]": missed, "b[rewired=1]": found}
    table = graph_gain(evidence_of(p, targets(*[0] * 5)))
    assert set(table["method"]) == {"a[net]"}
    assert_row(row(table, score="tpr"), rewired="a[net,rewired=true]", difference_low=1, apart=True)


def ranked(*top):
    """P-values of 20 sets, with these two clearly first."""
    p = np.linspace(0.2, 1, 20)
    p[list(top)] = 0.001
    return p


def subsampled(*cases):
    parts = [
        ("whole", 0, 0),
        *((x, 3, d) for d in (0, 1) for x in ("split", "first", "second", "decoy")),
    ]
    steps = pd.DataFrame(parts, columns=["part", "n", "draw"]).assign(
        dataset="d0", replicate=range(9)
    )
    return row(sample_size(evidence_of({"m": {"subsample": [cases]}}, subsamples=steps)), n=3)


def test_sample_size_of_a_small_example():
    one_small = np.append(0.04, np.full(19, 0.5))
    first = [ranked(8, 9), ranked(0, 1), ranked(0, 1), ranked(1, 5)]
    second = [one_small, ranked(0, 2), ranked(2, 3), ranked(4, 5)]
    assert_row(
        subsampled(ranked(0, 1), *first, *second),
        fpr=3 / 40,
        any_discovery=1 / 2,
        overlap=(1 + 1 / 2) / 2,
        chance=(1 / 2 + 0) / 2,
        replicability=1 / 2,
        recall=(1 + 1 + 1 / 2 + 0) / 4,
        datasets=1,
    )


def test_a_fixed_ordering_replicates_by_exactly_nothing_and_ties_share_places():
    assert_row(subsampled(*[ranked(0, 1)] * 9), overlap=1, replicability=0)
    assert top_overlap(np.ones((1, 20)), ranked(0, 1)[None]) == pytest.approx(0.1)
