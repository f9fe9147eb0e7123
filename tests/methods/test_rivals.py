"""Methods whose originals are in no image of ours, and the parts of others that can be derived."""

import numpy as np
import pytest
from scipy import integrate, sparse, stats

from enrichbench.model import GeneSets, Knowledge, Status
from enrichbench_methods.overlap.goseq import wallenius_upper
from enrichbench_methods.per_gene import qusage
from support import OWN, assert_equal_values, run_cases, run_one, weighted


def test_viper_equals_the_package():
    ours = run_one("viper", OWN.dataset(), weighted(OWN.knowledge))
    assert_equal_values(ours.statistic, OWN.expected("viper").score)


@pytest.mark.parametrize("by", ["effect", "significance"])
def test_goat_agrees_with_the_package_within_the_error_of_its_null(by):
    theirs = OWN.expected("goat")[by]
    ours = OWN.run(f"goat[by={by}]").p_value[theirs.index]
    z, expected = (stats.norm.isf(np.minimum(p, 0.999) / 2) for p in (ours, theirs))
    # A deviation from 500,000 draws has a relative error of 0.001, and a share one of 0.0007.
    np.testing.assert_allclose(z, expected, rtol=3e-3, atol=3e-3)


@pytest.mark.parametrize("odds", [0.3, 1.0, 2.5])
def test_wallenius_tails_equal_biased_urns(odds):
    at_least, sizes = np.array([0, 1, 4, 9, 30, 41]), np.array([20, 20, 20, 40, 90, 40])
    ours = wallenius_upper(at_least, 400, sizes, 60, np.full(6, odds))
    tails = [
        stats.nchypergeom_wallenius.pmf(np.arange(k, 61), 400, size, 60, odds).sum()
        for k, size in zip(at_least, sizes, strict=True)
    ]
    np.testing.assert_allclose(ours, tails, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize("x", [0.2, 3.0, 9.0])
def test_the_tail_of_a_sum_of_two_t_equals_their_convolution(x):
    error, df = np.array([0.4, 1.1]), np.array([3.0, 11.5])
    first, second = (stats.t(n, scale=each) for n, each in zip(df, error, strict=True))
    expected = 2 * integrate.quad(lambda y: first.pdf(y) * second.sf(x - y), -np.inf, np.inf)[0]
    both = sparse.csr_array(np.ones((1, 2)))
    (p,) = qusage.sum_tails(np.array([x]), both, error, df, *qusage._exponents(error, df))
    assert p == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("weight", [0, 0.5, 2])
def test_the_weight_of_a_running_sum_is_a_power_of_t(weight):
    from enrichbench_methods.per_gene.walk import enrichment_scores, steps_by_score

    t, inside = np.random.default_rng(1).normal(size=80), np.arange(80) % 7 == 0
    order = np.argsort(-t)
    steps = np.abs(t[order]) ** weight * inside[order]
    walk = np.cumsum(steps / steps.sum() - ~inside[order] / np.sum(~inside))
    found = enrichment_scores(
        sparse.csr_array(inside[None] * 1.0), steps_by_score(t[:, None], weight)
    )
    assert found[0, 0] == pytest.approx(walk[np.argmax(np.abs(walk))])
    for name in ("gsea", "fgsea"):
        assert not OWN.run(f"{name}[weight={weight}]").statistic.equals(OWN.run(name).statistic)


def test_the_lists_of_both_ways_make_up_the_whole_list():
    whole, up, down = (OWN.run(f"fisher[list=top:60{x}]").statistic for x in ("", ":up", ":down"))
    assert (up + down).equals(whole)
    assert up["sim00001"] > 5 * down["sim00001"] and down["sim00002"] > 5 * up["sim00002"]


def test_mlm_leaves_out_the_same_sets_whatever_the_rounding():
    """Each trio holds two sets and their union, so either of the two could be left out."""
    genes = OWN.dataset().genes
    parts = [genes[start : start + 7] for start in range(0, 280, 7)]
    sets = {}
    for i, (a, b) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
        sets |= {f"{i:02}a": list(a), f"{i:02}b": list(b), f"{i:02}c": [*a, *b]}
    p = run_one("mlm", OWN.dataset(), Knowledge(GeneSets.of(sets))).p_value
    assert list(p.index[p.isna()]) == [name for name in sets if name.endswith("b")]


def test_mlm_leaves_out_one_of_two_equal_sets_and_declines_too_many():
    sets = OWN.knowledge.sets.as_dict()
    doubled = Knowledge(GeneSets.of(sets | {"twin": sets["sim00003"]}))
    ours = run_one("mlm", OWN.dataset(), doubled)
    assert ours.loc[["sim00003", "twin"], "p_value"].isna().sum() == 1
    assert_equal_values(ours.p_value, OWN.run("mlm").p_value.drop("sim00003"))
    singles = Knowledge(GeneSets.of({gene: [gene] for gene in OWN.dataset().genes}))
    assert run_cases("mlm", OWN.dataset(), singles).outcomes[0].status is Status.SKIPPED
