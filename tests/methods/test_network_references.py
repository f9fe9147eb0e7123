"""The network methods against the originals' answers."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import Source
from enrichbench.protocols.labels import Observed
from enrichbench_methods.network.anubix import degree_bins, neighbour_counts, null_links
from enrichbench_methods.network.beta_binomial import fit, mid_tail
from enrichbench_methods.network.crosstalk import Crosstalk
from support import REAL, assert_equal_values, on_both_references

on_both_lists = pytest.mark.parametrize(("rule", "suffix"), [("buzzao", ""), ("TOP", "-top500")])


def assert_same_z(ours, theirs, error):
    """Two estimates of z-scores that should differ by the standard error `error`."""
    gaps = np.abs(ours - theirs) / error
    assert np.max(gaps) < stats.norm.isf(0.5e-4 / len(gaps))
    assert np.median(gaps) < 1.5


@on_both_references
@on_both_lists
def test_neat_equals_the_original(reference, rule, suffix):
    theirs = reference.expected(f"neat{suffix}")
    settings = f"list={rule.replace('TOP', reference.top)},tail=two-sided"
    ours = reference.run(f"neat[{settings}]")
    assert_equal_values(ours.statistic, theirs.observed)
    # The original gets P(X = k) by subtraction.
    assert_equal_values(ours.p_value, theirs.p_two_sided, atol=1e-15)
    flipped = reference.run(f"neat[{settings},flip_depleted=true]")
    assert_equal_values(flipped.p_value, theirs.p_value, atol=1e-15)


@on_both_references
@on_both_lists
def test_anubix_replays_the_original(reference, rule, suffix):
    theirs = reference.expected(f"anubix{suffix}")
    rule = rule.replace("TOP", reference.top)
    ours = reference.run(f"anubix[list={rule},omit_unlinked=true,sampling=original]")
    assert_equal_values(ours.statistic, theirs.observed)

    case = Observed().case(Source(reference.dataset(), 1), 0)
    inputs = Inputs([case], reference.knowledge, {"list": rule})
    network, sets = inputs.network, inputs.sets
    (listed,) = Crosstalk(inputs.de, sets, network).lists
    table = neighbour_counts(network, sets.whole, 0, len(sets))
    null = null_links(table, degree_bins(network), listed, 2000, None)
    assert_equal_values(pd.Series(null.mean(axis=0), ours.index), theirs.expected)

    if "alpha" in theirs:
        for counts, row in zip(
            null.T[ours.index.get_indexer(theirs.index)], theirs.itertuples(), strict=True
        ):
            values, times = np.unique(counts, return_counts=True)
            alphas, betas = np.array([fit(counts, row.max_links), (row.alpha, row.beta)]).T
            likelihood = times @ stats.betabinom.logpmf(
                values[:, None], row.max_links, alphas, betas
            )
            # SciPy's log mass is good to about 1e-8 a draw.
            assert likelihood[0] > likelihood[1] - 1e-4

    # The original's fit stops short of the maximum, by less than one Monte Carlo standard error.
    ours, theirs = stats.norm.isf(ours.p_value[theirs.index]), stats.norm.isf(theirs.p_value)
    assert np.max(np.abs(ours - theirs) / np.sqrt((1 + theirs**2 / 2) / 2000)) < 1


@pytest.mark.shared
@pytest.mark.parametrize("name", ["anubix", "anubix-top500"])
def test_anubix_tail_equals_the_original_given_its_fit(name):
    theirs = REAL.expected(name)
    ours = [mid_tail(x.observed, x.max_links, x.alpha, x.beta) for x in theirs.itertuples()]
    np.testing.assert_allclose(ours, theirs.p_value, rtol=1e-6)


@pytest.mark.shared
def test_netpea_with_thresholds_equals_the_original():
    theirs = REAL.expected("netpea-top500")
    ours = REAL.run("netpea[list=top:500,count_outside=true,thresholds=true,draws=500]")
    assert_equal_values(ours.statistic, theirs.score)
    error = np.sqrt((1 + theirs.z**2 / 2) * (1 / 500 + 1 / 2000))
    assert_same_z(stats.norm.isf(ours.p_value[theirs.index]), theirs.z, error)


@pytest.mark.shared
def test_exact_netpea_is_within_the_originals_sampling_error():
    theirs = REAL.expected("netpea-top500")
    ours = REAL.run("netpea[list=top:500,count_outside=true]")
    error = np.sqrt((1 + theirs.z**2 / 2) / 2000)
    assert_same_z(stats.norm.isf(ours.p_value[theirs.index]), theirs.z, error)
