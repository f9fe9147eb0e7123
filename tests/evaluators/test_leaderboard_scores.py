"""The leaderboard and its variations, against examples small enough to work out on paper."""

import numpy as np
import pandas as pd
import pytest
from numpy import nan

from enrichbench.evaluators.bootstrap import dataset_weights, weighted_median, with_interval
from enrichbench.evaluators.datasets import dataset_scores
from enrichbench.evaluators.declare import built_in_evaluators
from enrichbench.evaluators.false_positives import thresholds
from enrichbench.evaluators.relevance import relevance_scores
from enrichbench.evaluators.scenarios import power_by_scenario
from enrichbench.evaluators.targets import target_scores
from enrichbench.evaluators.variations import common_set_scores, confusion_counts, list_sizes
from evaluators.examples import (
    assert_row,
    evidence_of,
    leaderboard,
    paired_differences,
    planted,
    resampled_scores,
    row,
    targets,
)

pytestmark = pytest.mark.filterwarnings("error")

# Ranks: (1.5, 1.5, 3, 4) and (4, 3, 1, 2).
OBSERVED = [[0.01, 0.01, 1.0, nan], [0.9, 0.5, 0.02, 0.05]]
GENE_LABELS = [[[0.01, 0.5, 0.5, nan], [0.5, 0.5, 0.04, nan]], [[0.5] * 4, [0.5, 0.03, 0.5, 0.5]]]
TRUTH = [*targets(0, 2), (0, 3, "related", 15), (1, 0, "related", 30), (1, 1, "related", 41)]
SMALL = {"m": {"observed": OBSERVED, "gene-labels": GENE_LABELS}}


def test_scores_of_a_small_example():
    assert_row(
        row(leaderboard(evidence_of(SMALL, TRUTH)), method="m"),
        tpr=(1 / 2 + 1) / 2,
        called=3 / 8,
        fpr_gene_labels=(2 / 6 + 1 / 8) / 2,
        fpr_sample_labels=nan,
        g_mean=np.sqrt(3 / 4 * 37 / 48),
        rank_score=1 - (2.75 + 1) / 2 / 4,
        # Sets beaten at home and away. s0: 1.5 and 0. s3: none, untested, and 2. s2: 3 and 1.
        specific_gain=((1.5 + (0 - 2)) / 2 + (3 - 1)) / 2 / 4,
        tpr_matched=0,
        power=nan,
        auc=nan,
        relevance=nan,
        coverage=21 / 24,
    )


def test_buzzaos_conventions_count_missing_as_one_and_only_true_sets_null_copies():
    scoring = {"missing_as_one": True, "null_on_true_sets": True, "weigh": "datasets"}
    evidence = evidence_of(SMALL, TRUTH, scoring=scoring)
    assert_row(
        row(leaderboard(evidence), method="m"),
        tpr=2 / 3,
        fpr_gene_labels=1 / 6,
        rank_score=1 - 3.5 / 8,
    )
    counts = confusion_counts(evidence)
    assert_row(row(counts, top="10"), tp=2, fn=0, fp=1, tn=3, g_mean=np.sqrt(0.75))
    assert_row(row(counts, top="20"), tp=2, fn=1, fp=1, tn=5, tpr=2 / 3, fpr=1 / 6)
    assert_row(row(counts, top="40"), tp=2, fn=2, fp=1, tn=7, rank_score=1 - 2.5 / 4)
    assert_row(row(counts, top="all"), tp=2, fn=3, fp=2, tn=8)


def test_scores_by_dataset_and_of_targets_alone():
    evidence = evidence_of(SMALL, TRUTH)
    first = row(dataset_scores(evidence), dataset="d0")
    assert_row(first, tpr=0.5, called=0.5, rank_score=1 - 2.75 / 4, fpr_gene_labels=1 / 3, tested=3)
    assert_row(
        row(target_scores(evidence), method="m"),
        tpr=1,
        specific_gain=(1.5 + 2) / 2 / 4,
        median_rank=1.25,
        median_p_value=0.015,
    )


def random_suite(diseases, n_sets=37, seed=0):
    rng = np.random.default_rng(seed)
    truth = [
        (d, s, "related", 1) for d in range(len(diseases)) for s in rng.choice(n_sets, 7, False)
    ]
    return rng.random((len(diseases), n_sets)).round(1), truth


def test_a_fixed_ordering_gains_exactly_nothing_in_every_resample():
    p, truth = random_suite("aabbbcdefg")
    p[0, :5] = nan
    evidence = evidence_of({"m": {"observed": [p[0]] * 10}}, truth, "aabbbcdefg")
    found = row(leaderboard(evidence), method="m")
    assert [found[f"specific_gain{end}"] for end in ("", "_low", "_high")] == [0, 0, 0]


def test_resampled_scores_are_those_of_the_resampled_suite():
    diseases = "aabcdeff"
    p, truth = random_suite(diseases)
    evidence = evidence_of({"m": {"observed": p}}, truth, diseases, scoring={"weigh": "datasets"})
    merit = 1 - pd.DataFrame(p).rank(axis=1).to_numpy() / p.shape[1]
    true, scores = evidence.true(), resampled_scores(evidence)
    for index, weights in enumerate(dataset_weights(evidence.panel)[:20]):
        assert weights[0] == weights[1]
        drawn = np.repeat(np.arange(len(p)), weights.astype(int))
        own = np.array([merit[i, true[i]].mean() for i in drawn])
        rest = [
            np.mean([merit[j, true[i]].mean() for j in drawn if diseases[j] != diseases[i]])
            for i in drawn
        ]
        assert scores["specific_gain"][0, index] == pytest.approx(np.mean(own - rest))
        assert scores["rank_score"][0, index] == pytest.approx(np.median(own))
        assert scores["tpr"][0, index] == pytest.approx(np.mean(p[drawn][true[drawn]] < 0.05))


def test_a_dataset_without_truth_still_serves_for_comparison():
    evidence = evidence_of({"m": {"observed": OBSERVED}}, targets(0))
    assert_row(row(leaderboard(evidence), method="m"), specific_gain=1.5 / 4)


@pytest.mark.parametrize(("diseases", "has_interval"), [("aabbccdd", False), ("aabbccde", True)])
def test_intervals_need_five_diseases(diseases, has_interval):
    p, truth = random_suite(diseases)
    board = leaderboard(evidence_of({"m": {"observed": p}}, truth, diseases))
    assert board.filter(regex="_(low|high)$").notna().any(axis=None) == has_interval


def test_interval_and_median_helpers():
    draws = np.array([[7, *range(41), nan], [1, *[nan] * 42]], dtype=float)
    np.testing.assert_allclose(
        list(with_interval("x", draws).values()), [[7, 1], [1, nan], [39, nan]]
    )
    weights = np.array([[1, 1, 0], [1, 0, 2], [0, 0, 0]])
    np.testing.assert_equal(weighted_median(weights, np.array([5.0, 1, 9])), [3, 9, nan])


def test_pairing_separates_methods_whose_own_intervals_overlap():
    better = [[0.01] * (1 + 2 * d) + [0.5] * (9 - 2 * d) for d in range(5)]
    worse = [[0.5, *each[1:]] for each in better]
    truth = [(d, s, "related", 1) for d in range(5) for s in range(10)]
    p = {"a": {"observed": better}, "b": {"observed": worse}, "c": {"observed": better}}
    evidence = evidence_of(p, truth)
    board, table = leaderboard(evidence), paired_differences(evidence)
    assert row(board, method="a")["tpr_low"] < row(board, method="b")["tpr_high"]
    found = row(table, score="tpr", method="a", other="b")
    assert_row(found, difference=0.1, difference_low=0.1, difference_high=0.1, apart=True)
    assert_row(row(table, score="tpr", method="a", other="c"), difference=0, apart=False)


def test_thresholds_are_exact_quantiles_with_ties_and_gaps():
    rng = np.random.default_rng(1)
    genes, samples = rng.random((6, 9, 20)).round(2), rng.random((6, 9, 20)) ** 2
    genes[rng.random(genes.shape) < 0.2] = nan
    p = {
        "m": {"gene-labels": genes, "sample-labels": samples},
        "one null": {"gene-labels": genes},
        "failed one": {"gene-labels": genes, "sample-labels": samples * nan},
    }
    table = thresholds(evidence_of(p))
    a, b = (
        max(cut for cut in x if np.mean(x < cut) <= 0.05)
        for x in (genes[genes >= 0], samples.ravel())
    )
    assert_row(row(table, method="m"), gene_labels=a, sample_labels=b, threshold=min(a, b))
    assert_row(row(table, method="one null"), threshold=a)
    assert_row(row(table, method="failed one"), threshold=nan)


def spiked(power=1):
    null = np.arange(1, 41).reshape(1, 10, 4) / 100  # The threshold is 0.03.
    cases = [[[0.02, 0.001, 0.02, 0.5], [0.5, 0.04, nan, 0.01], [0.1, 0.2, nan, nan]]]
    p = {"observed": [[0.02, 0.04, 0.5, 0.5]], "gene-labels": null * 2, "sample-labels": null}
    return {name: np.array(x) ** power for name, x in (p | {"spike-in": cases}).items()}


def test_spike_in_scores_do_not_reward_a_liberal_method():
    evidence = evidence_of(
        {"m": spiked(), "liberal": spiked(power=5)},
        [(0, 0, "target", 0), (0, 1, "related", 1)],
        planted=planted((0, 0, 0, 4.0), (0, 1, 1, 1.0), (0, 2, 2, 1.0)),
        touched=pd.DataFrame({"dataset": ["d0"], "replicate": [0], "gene_set": ["s1"]}),
    )
    areas = [1.5 / 2, 1 / 3, 0]
    for method in evidence.methods:
        found = row(leaderboard(evidence), method=method)
        assert_row(found, power=1 / 3, auc=np.mean(areas), tpr_matched=0.5)
    weak = row(power_by_scenario(evidence), method="m", factor="effect", level="1")
    assert_row(weak, cases=2, power=0, power_raw=0.5, auc=np.mean(areas[1:]))


def test_relevance_weighs_by_the_share_of_larger_p_values():
    relevance = pd.DataFrame(
        {"dataset": "d0", "gene_set": ["s0", "s2", "s3"], "relevance": [8, 4, 20]}
    )
    evidence = evidence_of(SMALL, relevance=relevance)
    score, optimum = 8 * 0.5 + 4 * 0.25, 20 * 0.75 + 8 * 0.5 + 4 * 0.25
    assert_row(row(relevance_scores(evidence), method="m"), score=score, optimum=optimum)
    assert_row(row(leaderboard(evidence), method="m"), relevance=score / optimum)


def test_common_sets_ignore_controls_and_methods_without_results():
    p = SMALL | {
        "narrow": {"observed": [[0.1, nan, 0.2, 0.3], [0.1, nan, 0.2, nan]]},
        "control": {"observed": [[0.1, nan, nan, nan]] * 2},
        "broken": {"observed": [[nan] * 4] * 2},
    }
    table = common_set_scores(evidence_of(p, TRUTH, records={"control": {"control": True}}))
    found = row(table, method="m")
    assert_row(found, sets=3, called=2 / 6, fpr_gene_labels=(2 / 4 + 0) / 2, rank_score=1 - 1.5 / 3)
    assert "broken" not in set(table["method"])


def test_list_sizes_gather_contestants_that_differ_only_in_their_list():
    settings = {
        "f[list=top:100,x=1]": {"list": "top:100", "x": 1},
        "f[list=top:20,x=1]": {"list": "top:20", "x": 1},
        "f[list=top:20]": {"list": "top:20", "x": 0},
    }
    records = {label: {"method": "f", "settings": each} for label, each in settings.items()}
    p = {
        label: {"observed": [[x, 0.5]]} for label, x in zip(settings, (0.01, 0.5, 0.5), strict=True)
    }
    table = list_sizes(evidence_of(p, targets(0), records=records))
    assert table[["series", "list_size", "tpr"]].to_numpy().tolist() == [
        ["f[x=1]", 20, 0],
        ["f[x=1]", 100, 1],
    ]


PROTOCOLS = ["observed", "gene-labels", "sample-labels", "spike-in", "control-pool"]


@pytest.mark.parametrize("protocols", [PROTOCOLS, *([each] for each in PROTOCOLS)], ids="+".join)
@pytest.mark.parametrize(("datasets", "sets", "known"), [(1, 1, True), (6, 4, True), (2, 4, False)])
@pytest.mark.parametrize("values", [[nan], [nan, 1.0, 0.0]], ids=["failed", "constant"])
def test_every_evaluator_copes_with_next_to_nothing(protocols, datasets, sets, known, values):
    shapes = {x: (datasets, sets) if x == "observed" else (datasets, 3, sets) for x in protocols}
    p = {str(v): {x: np.full(shape, v) for x, shape in shapes.items()} for v in values}
    truth = [(d, 0, ("target", "knockout")[d % 2], 0) for d in range(datasets * known)]
    records = {"1.0": {"family": "topology", "network": "n"}, "0.0": {"network": "n"}}
    context = {"planted": planted((0, 0, 0, 1.0))} if known and "spike-in" in protocols else {}
    evidence = evidence_of(p, truth, records=records, **context)
    for each in built_in_evaluators().values():
        if each.applies(evidence):
            assert isinstance(each(evidence), pd.DataFrame)
    failed = row(leaderboard(evidence), method="nan")
    assert np.isnan([failed[score] for score in resampled_scores(evidence)]).all()


@pytest.mark.parametrize("defined", [1, 2, 41, 1999, 2000])
def test_an_interval_is_numpy_s_quantiles_of_the_defined_resamples(defined):
    resampled = np.random.default_rng(defined).random((3, 2001))
    resampled[1:, 1 + defined :] = np.nan
    found = with_interval("x", resampled)
    expected = np.nanquantile(resampled[:, 1:], [0.025, 0.975], axis=1)
    np.testing.assert_array_equal([found["x_low"], found["x_high"]], expected)
