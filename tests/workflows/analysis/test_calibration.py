"""The arithmetic of calibration, on made-up results."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from enrichbench.stats.calibration import Calibration, rank_p
from enrichbench.stats.resampling import draw_splits, same_split
from support import design_of


def two_sided(z):
    return 2 * special.ndtr(-np.abs(z))


def inflated(rng, labellings=200, sets=2000):
    """Correlated scores whose spread is up to three times what the method believes."""
    shared = rng.normal(size=(labellings, 5))[:, rng.integers(5, size=sets)]
    return (0.6 * shared + 0.8 * rng.normal(size=shared.shape)) * rng.uniform(1, 3, sets)


@given(st.integers(0, 1000), st.sampled_from([0.0, 0.3]))
def test_ranks_equal_a_plain_count(seed, floor):
    rng = np.random.default_rng(seed)
    p = rng.choice([0.1, 0.2, 0.5, 1, np.nan], (12, 5))
    statistic = rng.integers(-2, 3, p.shape).astype(float)
    expected = np.full(p.shape, np.nan)
    for row, column in np.argwhere(~np.isnan(p)):
        pairs = zip(p[:, column], statistic[:, column], strict=True)
        keys = [(max(each, floor), -abs(value)) for each, value in pairs if each == each]
        own = max(p[row, column], floor), -abs(statistic[row, column])
        expected[row, column] = np.mean([key <= own for key in keys])
    np.testing.assert_allclose(rank_p(p, statistic, floor), expected)


def test_rounding_noise_does_not_break_a_tie():
    p = np.array([[0.01], [0.01 * (1 + 1e-14)], [0.5], [0.7]])
    assert rank_p(p, np.full(p.shape, np.nan))[:, 0].tolist() == [0.5, 0.5, 0.75, 1]


def test_null_p_values_are_uniform_far_below_the_floor():
    z = inflated(np.random.default_rng(1))
    calibration = Calibration(two_sided(z), z)
    assert np.mean(two_sided(z) < 0.05) > 0.25
    for alpha in (0.05, 0.005, 1e-3, 1e-4):
        assert 0.9 * alpha <= np.mean(calibration.p <= alpha * (1 + 1e-9)) <= alpha * 1.0001
    wide = z.std(axis=0) > 2
    for part in (wide, ~wide):
        assert np.mean(calibration.p[:, part] < 1e-3) == pytest.approx(1e-3, rel=0.25)


@pytest.mark.parametrize("copies", [1, 50])
def test_few_labellings_have_any_small_q_however_sets_overlap(copies):
    z = np.repeat(inflated(np.random.default_rng(2), sets=300 // copies), copies, axis=1)
    calibration = Calibration(two_sided(z), z)
    smallest = np.array([calibration.q(row).min() for row in range(len(z))])
    for alpha in (0.02, 0.05, 0.1, 0.2):
        assert alpha / 3 <= np.mean(smallest <= alpha) <= alpha


@pytest.mark.parametrize("floor", [0, 0.02])
def test_one_strong_set_among_thousands_gets_a_small_q(floor):
    z = inflated(np.random.default_rng(3), sets=5000)
    z[0, 7] = 8 * z[:, 7].std()
    calibration = Calibration(np.maximum(two_sided(z), floor), z, floor)
    assert (calibration.exact[0, 7], calibration.q(0)[7]) == pytest.approx((1 / 200, 1 / 200))
    assert np.sum(calibration.q(0) < 0.05) == 1


def test_a_method_that_never_varies_gets_p_one():
    calibration = Calibration(np.full((20, 3), 1e-9), np.ones((20, 3)))
    assert (calibration.p == 1).all() and (calibration.q(0) == 1).all()


@pytest.mark.parametrize(
    ("labels", "blocks", "splits"),
    [
        ("111000", "000000", 10),
        ("11000", "00000", 10),
        ("10101010", "00112233", 8),
        ("110100", "000111", 9),
        ("1" * 10 + "0" * 10, "0" * 20, 92378),
    ],
)
def test_splits_are_distinct_keep_the_design_and_ignore_who_is_a_case(labels, blocks, splits):
    labels, blocks = np.array(list(labels)) == "1", np.array(list(blocks), dtype=int)
    design = design_of(labels, blocks)
    drawn = draw_splits(design, 50, 1)
    assert design.n_splits == splits and len(drawn) == min(50, splits)
    for row in drawn:
        assert same_split(drawn, design.relabelled(row)).sum() == 1
        np.testing.assert_array_equal(np.bincount(blocks, row), np.bincount(blocks, labels))
    np.testing.assert_array_equal(draw_splits(design.relabelled(drawn[3]), 50, 1), drawn)
