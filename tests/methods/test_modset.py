"""What modset allows for, and what its answer must not depend on."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from enrichbench.model import Design, GeneMap, GeneSets, GivenStatistics, Sets, as_ids
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench_methods.per_gene.modset import modset, reference, samples
from support import SHARED

HUMAN = reference.coexpression().genes[::4]
GENES, TRAITS = as_ids(map(str, HUMAN)), reference.Known(HUMAN).traits
UNKNOWN = as_ids(f"g{row}" for row in range(len(GENES)))
DRAWN = [np.random.default_rng(n).choice(len(GENES), 40, replace=False) for n in range(200)]


def call(rows, genes=GENES, given=None, values=None, design=None):
    """The p-values and statistics of sets that are given by their rows."""
    whole = GeneSets.of({f"{number:04}": genes[each] for number, each in enumerate(rows)})
    design = design and design.relabelled(design.tested[None])
    found = modset(Sets(whole, [GeneMap.of(genes)]), given, values, design)
    return found.p[0], found.statistic[0]


def noise(cases, controls, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.normal(8, 2, (len(GENES), 1)) + rng.normal(0, 0.3, (len(GENES), cases + controls))
    return values, Design.unpaired(np.arange(cases + controls) < cases)


def table(z, genes=GENES):
    return GivenStatistics("table", genes, t=z, p=2 * stats.norm.sf(np.abs(z)))


@pytest.mark.parametrize("gaps", [False, True])
def test_the_order_of_samples_and_blocks_does_not_matter(gaps):
    rng, (values, _) = np.random.default_rng(1), noise(5, 7)
    design = Design(np.arange(12) % 4 == 0, np.arange(12) // 4, rng.normal(size=(12, 1)))
    values[rng.random(values.shape) < 0.02 * gaps] = np.nan
    order = rng.permutation(12)
    moved = Design(design.tested[order], 2 - design.blocks[order], design.covariates[order])
    before = call(DRAWN, values=values, design=design)
    np.testing.assert_allclose(call(DRAWN, values=values[:, order], design=moved), before, 1e-6)


def test_rounding_does_not_break_the_ties_of_values_with_few_decimals():
    """Swapping the groups changes the rounding, as another processor would."""
    values, design = noise(2, 2)
    before, _ = call(DRAWN, values=values.round(2), design=design)
    after, _ = call(DRAWN, values=values.round(2), design=design.relabelled(~design.tested))
    np.testing.assert_allclose(after, before, 1e-9)
    reordered, _ = call(DRAWN, values=values.round(2)[:, [1, 0, 3, 2]], design=design)
    np.testing.assert_allclose(reordered, before, 1e-9)


def test_swapping_the_groups_changes_only_the_sign():
    values, design = noise(2, 4)
    p, z = call(DRAWN, values=values, design=design)
    swapped = call(DRAWN, values=values, design=design.relabelled(~design.tested))
    np.testing.assert_allclose(swapped, [p, -z], 1e-6)


def test_a_length_bias_is_not_taken_for_a_change_in_long_genes():
    values, design = noise(3, 3)
    values += 0.1 * np.outer(TRAITS.length, design.tested)
    rows = [np.argsort(-TRAITS.length)[:100], *DRAWN]
    assert call(rows, values=values, design=design)[0][0] > 0.01
    assert call(rows, UNKNOWN, values=values, design=design)[0][0] < 1e-3


def test_genes_that_respond_to_anything_are_called_only_beyond_what_is_usual_for_them():
    rng, usual = np.random.default_rng(0), np.argsort(-TRAITS.responsiveness)[:400:4]
    z = rng.normal(size=len(GENES)) * np.maximum(2 + 6 * TRAITS.responsiveness, 1)
    other_ids = rng.permutation(GENES)
    assert call([usual], given=table(z))[0] > 0.01 > call([usual], other_ids, table(z))[0]
    z[usual] *= 3
    assert call([usual], given=table(z))[0] < 1e-4


def test_the_sandwich_factor_is_that_of_the_two_groups_own_variances():
    rng, is_case = np.random.default_rng(0), np.arange(12) < 2
    axes = np.linalg.qr(Design.unpaired(is_case).model).Q

    def factor(case_deviation):
        values = rng.normal(size=(20_000, 12)) * np.where(is_case, case_deviation, 1)
        return samples._sandwich_factor(values - values @ axes @ axes.T, np.full(12, 20_000), axes)

    welch, pooled = 4 / 2 + 1 / 10, (4 + 9) / 10 * (1 / 2 + 1 / 10)
    assert factor(2) == pytest.approx(welch / pooled, rel=0.03) and factor(0.5) == 1


def test_two_noisy_samples_against_ten_give_few_small_p_values():
    """Each set's genes share a factor, which is what unequal variances would inflate."""
    rng, (values, design) = np.random.default_rng(0), noise(2, 10)
    rows = np.arange(4000).reshape(200, 20)
    values[:4000] += np.repeat(rng.normal(0, 0.2, (200, 12)), 20, axis=0)
    values += (values - values.mean(axis=1, keepdims=True)) * design.tested
    assert np.mean(call(rows, UNKNOWN, values=values, design=design)[0] < 0.05) < 0.08


@pytest.mark.parametrize("genes", [GENES, UNKNOWN], ids=["human", "unknown"])
@pytest.mark.parametrize("unit", [1e-6, 10, 1e6])
def test_a_ranking_gives_the_same_answer_in_any_unit(genes, unit):
    scores = np.random.default_rng(0).standard_t(3, len(genes)).round(1) + 0.3
    ranking = GivenStatistics("ranking", genes, t=scores)
    scaled = call(DRAWN, genes, replace(ranking, t=scores * unit))
    np.testing.assert_allclose(scaled, call(DRAWN, genes, ranking), 1e-8, 1e-8)


@pytest.mark.parametrize("signed", [True, False])
def test_a_table_calls_a_set_whose_genes_move_both_ways_without_giving_it_a_direction(signed):
    z = np.random.default_rng(0).normal(size=len(GENES))
    z[DRAWN[0]] += np.resize([4, -4], 40)
    p, statistic = call(DRAWN, given=table(z) if signed else replace(table(z), t=None))
    assert np.flatnonzero(benjamini_hochberg(p) < 0.05).tolist() == [0]
    assert abs(statistic[0]) < 1.96 if signed else np.isnan(statistic).all()


def test_well_expressed_sets_are_not_called_where_a_table_has_mean_expression():
    rng = np.random.default_rng(0)
    level = rng.random(len(GENES))
    given, high = table(rng.normal(size=len(GENES)) * (1 + 3 * level)), np.argsort(-level)[:800:4]
    assert call([high], given=replace(given, level=level))[0] > 0.01 > call([high], given=given)[0]


def test_the_inflation_is_too_precise_to_depend_on_the_order_of_its_sums():
    """That order differs between processors, and a published p-value must hold on all of them."""
    members = sparse.csr_array(np.random.default_rng(0).random((20, len(HUMAN))) < 0.05) * 1.0
    forward = reference.Known(HUMAN).inflation(members)
    backward = reference.Known(HUMAN[::-1]).inflation(members[:, ::-1].sorted_indices())
    assert (forward > 1).any()
    np.testing.assert_allclose(forward, backward, rtol=1e-11)


def test_a_list_needs_a_larger_overlap_with_genes_that_vary_together():
    loadings = reference.coexpression().loadings[::4]
    together = np.argsort(-np.abs(loadings[:, 0]) * (loadings[:, 0] > 0))[:40]
    apart = np.setdiff1d(DRAWN[0], together)
    listed = np.random.default_rng(0).random(len(GENES)) < 0.04
    listed[together], listed[apart] = np.arange(40) < 15, np.arange(len(apart)) < 15
    p, _ = call([together, apart, np.flatnonzero(~listed)[:9]], given=list_of(listed))
    assert p[1] < 1e-6 < 1e-3 < p[0] < p[2] == 1


def list_of(listed):
    return GivenStatistics("list", GENES, listed=listed)


@pytest.mark.parametrize("kind", ["table", "ranking", "list"])
def test_random_sets_hold_the_error_rate_without_samples(kind):
    z = np.random.default_rng(0).standard_t(4, len(GENES))
    given = {"table": table(z), "ranking": replace(table(z), p=None), "list": list_of(z > 2)}
    p, _ = call(DRAWN, given=given[kind])
    assert np.mean(p < 0.05) < 0.08 and np.mean(p < 0.2) > 0.005


@pytest.mark.shared
def test_the_signed_part_follows_the_prototype():
    prototype = runpy.run_path(str(SHARED / "reference" / "modset_prototype.py"))["modset"]
    rng, design = np.random.default_rng(0), Design.unpaired(np.arange(8) < 4)
    values = rng.normal(size=(4000, 8)) * rng.uniform(0.5, 1, (4000, 1))
    values += rng.normal(8, 2, (4000, 1))
    values[:400] += np.repeat(rng.normal(0, 0.4, (20, 8)), 20, axis=0)
    rows = [np.arange(20 * i, 20 * i + 20 + i % 30) for i in range(150)]
    members = sparse.csr_array([np.isin(np.arange(4000), each) * 1.0 for each in rows])
    _, z = call(rows, UNKNOWN[:4000], values=values, design=design)
    signed = prototype(values, design.model, members)[0]
    assert pd.Series(np.abs(z)).corr(pd.Series(-signed), "spearman") > 0.99


@pytest.mark.parametrize("genes", [GENES, UNKNOWN], ids=["human", "unknown"])
@pytest.mark.parametrize("kind", ["constant", "p of 1", "empty list", "full list"])
def test_data_without_any_signal_give_valid_p_values_and_no_call(genes, kind):
    ones = np.ones(len(genes))
    data = {
        "constant": {"values": np.ones((len(genes), 6)), "design": noise(3, 3)[1]},
        "p of 1": {"given": table(0 * ones, genes)},
        "empty list": {"given": list_of(ones < 0)},
        "full list": {"given": list_of(ones > 0)},
    }
    with np.errstate(divide="ignore", invalid="ignore"):
        p, _ = call(DRAWN, genes, **data[kind])
    # An undefined p-value makes the set untested.
    assert np.all(np.isnan(p) | ((p > 0.05) & (p <= 1)))
