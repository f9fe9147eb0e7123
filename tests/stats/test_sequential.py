"""Besag and Clifford's rule: a set stops once enough null scores have beaten it."""

import itertools

import numpy as np
import pytest

from enrichbench.stats.tally import NullCounter, enough_to_stop
from support import OWN, run_one


def pvalues(observed, null, tail, width, sequential=True):
    """One case's p-values, from sets-by-draws null scores that come `width` at a time."""
    counter = NullCounter(observed[None], null.shape[1], tail if sequential else None)
    case = np.array([0])
    for start in range(0, null.shape[1], width):
        open_sets = counter.open_sets(case)
        counter.add(null[open_sets, start : start + width], case, open_sets)
    counts = counter.result()
    if tail == "signed":
        extreme = counts.tied + np.where(observed >= 0, counts.above, counts.below)
        return counts.share(extreme, counts.same_sign)[0]
    return (counts.upper if tail == "upper" else counts.two_sided)[0]


def one_tail(beats, enough):
    hits = np.flatnonzero(beats)
    if len(hits) >= enough:
        return enough / (hits[enough - 1] + 1)
    return (len(hits) + 1) / (len(beats) + 1)


def plain_pvalue(score, draws, tail):
    enough = enough_to_stop(len(draws), tail)
    if tail == "signed":
        return one_tail(np.abs(draws[(draws >= 0) == (score >= 0)]) >= abs(score), enough)
    upper = one_tail(draws >= score, enough)
    return upper if tail == "upper" else min(1, 2 * min(upper, one_tail(draws <= score, enough)))


@pytest.mark.parametrize("width", [1, 32, 500])
@pytest.mark.parametrize("tail", ["upper", "both", "signed"])
def test_it_equals_a_plain_loop_whatever_the_slices(tail, width):
    rng = np.random.default_rng(1)
    # Rounding makes ties, and no score is 0.
    observed, null = (np.round(rng.normal(0, 1, x), 1) + 0.05 for x in (300, (300, 200)))
    expected = [plain_pvalue(*each, tail) for each in zip(observed, null, strict=True)]
    np.testing.assert_allclose(pvalues(observed, null, tail, width), expected, rtol=1e-12)


@pytest.mark.parametrize("tail", ["upper", "both", "signed"])
def test_it_is_exactly_valid(tail):
    """Under the null, every order of the observed score and its draws is equally likely."""
    orders = np.array(list(itertools.permutations([-3.0, -2, -1, 1, 2, 3, 4])))
    p = pvalues(orders[:, 0], orders[:, 1:], tail, 4)
    assert (p != pvalues(orders[:, 0], orders[:, 1:], tail, 4, sequential=False)).any()
    for level in np.unique(p):
        assert np.mean(p <= level) <= level + 1e-12


@pytest.mark.parametrize("name", ["gsea", "gsa", "safe", "roast", "romer"])
def test_a_method_keeps_its_small_pvalues(name):
    whole, stopped = (
        OWN.run(f"{name}[sequential={x}]").p_value.dropna() for x in ("false", "true")
    )
    small = whole <= 0.05
    assert small.any() and small.equals(stopped <= 0.05)
    assert stopped[small].equals(whole[small])
    assert (stopped != whole).any()
    # A stopped p-value rests on over 50 extreme draws, so its relative error is under a seventh.
    np.testing.assert_allclose(stopped, whole, rtol=0.5)


def test_a_null_of_every_labelling_is_never_stopped():
    data = OWN.dataset("paired")
    count = data.design.n_labellings
    whole, asked = (
        run_one(f"safe[permutations={count},sequential={x}]", data, OWN.knowledge)
        for x in ("false", "true")
    )
    assert (whole.p_value > 0.2).any() and asked.equals(whole)
