"""Effects, directions and drivers mean what they say."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import enrichbench
from enrichbench.model import GeneSets
from enrichbench.registry.records import Description
from enrichbench.workflows.analysis.changes import GeneChanges, SetChanges, median_outside

GENES = [f"g{n:03}" for n in range(600)]
SETS = {f"set{n}": GENES[20 * n : 20 * n + 20] for n in range(10)}


def changes_of(scores, sets=SETS, weights=None):
    table = pd.DataFrame({"gene": GENES, "effect": scores, "t": scores, "p": np.nan})
    return SetChanges(GeneChanges(table), GeneSets.of(sets, weights=weights))


def noise():
    return np.random.default_rng(0).normal(size=len(GENES))


def test_an_effect_is_relative_to_the_other_genes():
    scores = noise()
    scores[:20] += 2
    expected = [
        scores[own].mean() - np.median(scores[~own])
        for own in (np.isin(GENES, x) for x in SETS.values())
    ]
    for offset in (0, -5):
        changes = changes_of(scores + offset)
        np.testing.assert_allclose(changes.effect, expected)
        directions = changes.directions(Description(), np.zeros(10), np.arange(10) == 0)
        assert directions[0] == "up" and len(changes.drivers(directions, None)[0]) >= 8


@pytest.mark.parametrize("largest_share", [0.1, 0.5, 0.9])
def test_the_median_outside_each_set_is_that_of_a_plain_loop(largest_share):
    rng = np.random.default_rng(0)
    values = np.where(rng.random(101) < 0.1, np.nan, rng.normal(size=101).round(1))
    members = rng.random((200, 101)) < rng.uniform(0, largest_share, (200, 1))
    members[:2] = np.argsort(np.argsort([values, -values])) < 90 * largest_share
    found = median_outside(sparse.csr_array(members * 1.0), values)
    np.testing.assert_allclose(found, [np.nanmedian(values[~each]) for each in members])


def test_a_negative_weight_turns_a_member_round():
    scores = np.r_[[3.0] * 10, [-3.0] * 10, np.zeros(580)] + 1
    changes = changes_of(scores, {"a": GENES[:20]}, {"a": [1] * 10 + [-1] * 10})
    assert changes.effect == pytest.approx([3])
    assert len(changes.drivers(np.array(["up"], object), None)[0]) == 20


@pytest.mark.parametrize(
    ("method", "statistic", "expected"),
    [
        (Description(signed=True), 0.4, "up"),
        (Description(signed=True), -0.4, "mixed"),
        (Description(signed=True, z_statistic=True), 1.5, "mixed"),
        (Description(signed=True, z_statistic=True), 2.5, "up"),
    ],
)
def test_up_needs_the_methods_signed_test_to_agree(method, statistic, expected):
    changes = changes_of(noise() + 2 * (np.arange(600) < 20), {"a": GENES[:20]})
    assert changes.directions(method, np.array([statistic]), np.array([True])) == [expected]


def test_without_a_signed_test_a_set_that_goes_both_ways_is_mixed():
    scores = noise()
    scores[:40] += np.r_[[4] * 11, [-4] * 9, [-4] * 20]
    directions = changes_of(scores).directions(Description(), np.ones(10), np.ones(10, bool))
    assert list(directions[:2]) == ["mixed", "down"]


@pytest.mark.parametrize("count", [12, 150])
def test_a_list_keeps_fishers_test_and_its_drivers_are_in_it(count):
    listed = GENES[:8] + list(np.random.default_rng(0).choice(GENES[8:], count, replace=False))
    results = enrichbench.analyze(listed, SETS, background=GENES)
    for row in results.itertuples():
        shared = set(SETS[row.gene_set]) & set(listed)
        assert set(row.drivers.split(", ")) - {""} == shared and row.overlap == len(shared)
        assert row.expected == pytest.approx(20 * len(listed) / 600)
        assert row.p_fisher == pytest.approx(
            stats.hypergeom.sf(len(shared) - 1, 600, 20, len(listed))
        )


def test_the_drivers_of_a_list_method_are_in_the_list_that_it_made(in_process):
    values = np.random.default_rng(0).normal(8, 0.3, (600, 8))
    values[:20, 4:] += np.linspace(4, 1, 20)[:, None]
    matrix = pd.DataFrame(values, GENES, list("abcdefgh"))
    sheet = pd.DataFrame({"sample": matrix.columns, "group": ["control"] * 4 + ["case"] * 4})
    options = {"methods": "fisher,camera", "calibrate": 0, "list_rule": "top:7"}
    results = enrichbench.analyze(matrix, SETS, samples=sheet, **options)
    drivers = results[results["gene_set"] == "set0"].set_index("method")["drivers"].str.split(", ")
    strongest = results.genes.sort_values("p")["gene"].head(20).tolist()
    assert drivers.tolist() == [strongest[:7], strongest]
