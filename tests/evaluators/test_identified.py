"""`identified`, `found_elsewhere` and the verdict's limits, on paper and against plain loops."""

from collections import defaultdict
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy import nan

from enrichbench.evaluators.bootstrap import dataset_weights
from enrichbench.stats.adjust import benjamini_hochberg
from evaluators.examples import (
    assert_row,
    evidence_of,
    leaderboard,
    planted,
    resampled_scores,
    row,
    targets,
)

pytestmark = pytest.mark.filterwarnings("error")


def quiet(datasets, sets, cases=20):
    return np.full((datasets, cases, sets), 0.5)


def test_the_example_of_the_manual():
    observed = [[0.0001, 0.2, 0.6], [0.001, 0.01, 0.3], [0.4, 0.5, 0.1]]
    p = {"m": {"observed": observed, "gene-labels": quiet(3, 3)}}
    assert_row(
        row(leaderboard(evidence_of(p, targets(0, 1, 2))), method="m"),
        identified=(2 + 0 + 0) / 6,
        identified_uncut=(2 + 0 + 2) / 6,
        found=2 / 3,
        found_elsewhere=1 / 6,
    )


def plain_identified(p, nulls, target, testable, causes, drawn, cut):
    """The definition, on the datasets `drawn`, which may repeat."""
    known, filled = target.any(axis=0), np.nan_to_num(p, nan=1)

    def saw_something(d):
        smallest = [np.nan_to_num(x, nan=1)[..., known].min(axis=-1).ravel() for x in nulls]
        rare = all(np.mean(x <= filled[d, known].min()) <= 0.05 for x in smallest)
        return rare and benjamini_hochberg(filled[d])[known].min() < 0.05

    by_causes = defaultdict(list)
    for (i, copy_i), (j, copy_j) in combinations(drawn, 2):
        both = testable[i] & testable[j]
        own, other = (np.flatnonzero(a & ~b & both) for a, b in (target[[i, j]], target[[j, i]]))
        outcomes = [
            np.sign(filled[d, loser] - filled[d, winner]) * (not cut or saw_something(d))
            for a, b in product(own, other)
            for d, winner, loser in ((i, a, b), (j, b, a))
        ]
        if outcomes and causes[i] != causes[j]:
            pair = frozenset([(causes[i], copy_i), (causes[j], copy_j)])
            by_causes[pair].append(np.mean(outcomes))
    return np.mean([np.mean(x) for x in by_causes.values()]) if by_causes else nan


@given(st.integers(0, 10**6))
def test_it_equals_a_plain_loop_with_ties_gaps_several_targets_and_resampling(seed):
    rng, causes = np.random.default_rng(seed), "aabcddef"
    levels = [1e-6, 1e-4, 0.004, 0.2, 0.7, 1, nan]
    p = rng.choice(levels, (8, 7))
    p[:, 0] = 0.5
    nulls = rng.choice(levels[:-1], (2, 8, 5, 7), p=[0.001, 0.004, 0.005, 0.33, 0.33, 0.33])
    target, testable = rng.random((8, 7)) < 0.3, rng.random((8, 7)) < 0.9
    target[range(8), [0, 0, 1, 2, 3, 3, 4, 5]] = True
    truth = [(d, s, "target", 0) for d, s in np.argwhere(target)]
    truth += [(d, s, "related", 1) for d, s in np.argwhere(~target)[::5]]
    unmeasured = [(f"d{d}", f"s{s}") for d, s in np.argwhere(~testable)]
    evidence = evidence_of(
        {"m": {"observed": p, "gene-labels": nulls[0], "sample-labels": nulls[1]}},
        truth,
        causes,
        unmeasured=pd.DataFrame(unmeasured, columns=["dataset", "gene_set"]),
    )
    scores = resampled_scores(evidence)
    # A cause that can be compared with no other is not drawn, which changes the resamples.
    pairs = [
        (i, j)
        for i, j in combinations(range(8), 2)
        if not np.isnan(plain_identified(p, nulls, target, testable, causes, [(i, 0), (j, 0)], 0))
    ]
    used = np.isin(list(causes), [causes[d] for pair in pairs for d in pair])
    for index, weights in enumerate(dataset_weights(evidence.panel, used)[:3]):
        drawn = [(d, copy) for d, count in enumerate(weights) for copy in range(int(count))]
        for name, cut in (("identified", True), ("identified_uncut", False)):
            expected = plain_identified(p, nulls, target, testable, causes, drawn, cut)
            np.testing.assert_allclose(scores[name][0, index], expected, atol=1e-10)


def test_a_fixed_order_gets_exactly_0_a_perfect_method_1_and_a_liberal_one_no_more():
    order, perfect = np.tile(np.geomspace(1e-9, 0.5, 7), (7, 1)), np.where(np.eye(7), 1e-6, 0.5)
    p = {
        "fixed": {"observed": order, "decoys": quiet(7, 7)},
        "perfect": {"observed": perfect, "decoys": quiet(7, 7)},
        "loud": {"observed": perfect, "decoys": quiet(7, 7) * 1e-6},
        "timid": {"observed": perfect**0.2, "decoys": quiet(7, 7)},
    }
    scores = resampled_scores(evidence_of(p, targets(*range(7)), "aabcdef"))
    drawn = ~np.isnan(scores["identified"][0])
    assert (scores["identified"][[0, 2, 3]][:, drawn] == 0).all()
    np.testing.assert_allclose(scores["identified"][1, drawn], 1)
    np.testing.assert_allclose(scores["identified_uncut"][:, 0], [0, 1, 1, 1])


def test_without_nulls_or_a_second_cause_it_is_blank():
    alone = leaderboard(evidence_of({"m": {"observed": np.eye(5) + 1e-3}}, targets(*range(5))))
    assert alone[["identified", "tier"]].isna().all(axis=None) and alone["identified_uncut"][0] < 0
    p = {"m": {"observed": np.eye(2) / 2 + 0.1, "decoys": quiet(2, 2)}}
    assert leaderboard(evidence_of(p, targets(0, 1), "aa"))["identified_uncut"].isna().all()


def test_a_tier_ends_at_the_first_method_that_its_leader_beats():
    def finding(count):
        observed = np.where(np.eye(20) * (np.arange(20) < count), 1e-6, 0.5)
        return {"observed": observed, "decoys": quiet(20, 20)}

    p = {str(count): finding(count) for count in (20, 19, 12, 11, 0)}
    assert leaderboard(evidence_of(p, targets(*range(20))))["tier"].tolist() == [1, 1, 2, 2, 3]


def with_alarms(count, datasets=10, cases=30):
    p = quiet(datasets, 100, cases)
    p[np.arange(count) % datasets, np.arange(count) // datasets, 0] = 1e-6
    return p


@pytest.mark.parametrize(
    ("alarms", "datasets", "verdict", "borderline"),
    [
        (3, 10, "valid", False),
        (25, 10, "valid", False),
        (29, 10, "valid", False),
        (31, 10, "liberal", True),
        (90, 10, "liberal", False),
        (2, 1, "valid", True),
        (20, 1, "liberal", False),
    ],
)
def test_a_verdict_limits_false_alarms_and_says_when_it_is_close(
    alarms, datasets, verdict, borderline
):
    board = leaderboard(evidence_of({"m": {"decoys": with_alarms(alarms, datasets)}}))
    assert (board["verdict"].item(), board["borderline"].item()) == (verdict, borderline)


def test_calling_the_sets_beside_a_planted_one_costs_the_verdict():
    nulls = {"gene-labels": quiet(1, 4), "sample-labels": quiet(1, 4)}
    p = {"calm": [[[0.01, 0.5, 0.5, 0.5]]], "eager": [[[0.01, 0.5, 0.5, 0.01]]]}
    p = {name: nulls | {"spike-in": x} for name, x in p.items()}
    records = {name: {"null": "competitive"} for name in p}
    board = leaderboard(evidence_of(p, records=records, planted=planted((0, 0, 0, 1.0))))
    assert board["verdict"].tolist() == ["valid", "own null only"]


def test_without_samples_no_method_is_called_valid():
    evidence = evidence_of({"m": {"gene-labels": quiet(1, 4)}})
    evidence.context["datasets"]["input"] = "table"
    assert leaderboard(evidence)["verdict"].item() == "shuffled genes only"


def test_a_rewired_copy_is_a_control_and_identical_methods_are_marked():
    own = {"observed": [[0.01, 0.5]], "decoys": quiet(1, 2)}
    p = {"a": own, "b": own, "c": own | {"observed": [[0.02, 0.5]]}, "a[rewired=true]": own}
    records = {"a[rewired=true]": {"settings": {"rewired": True}}}
    board = leaderboard(evidence_of(p, targets(0), records=records))
    assert board["control"].tolist() == [False, False, False, True]
    assert board["same_as"].tolist() == ["", "a", "", ""]
