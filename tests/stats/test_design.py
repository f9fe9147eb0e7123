import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enrichbench import EnrichbenchError, Skip
from enrichbench.model import Design
from enrichbench.stats.linear import Regression, decompose
from enrichbench.stats.resampling import draw_labellings, make_permutations

THREE_GROUPS = np.eye(3)[np.arange(12) % 3]


@given(st.integers(0, 99), st.sampled_from([(1, -1, 0, 0), (0.5, 0.5, -1, 0), (0, 0, 0, 2)]))
def test_any_contrast_of_a_model_matrix_equals_least_squares(seed, contrast):
    rng, contrast = np.random.default_rng(seed), np.array(contrast, dtype=float)
    x, values = np.column_stack([THREE_GROUPS, rng.normal(size=12)]), rng.normal(size=(5, 12))
    beta, squares, *_ = np.linalg.lstsq(x, values.T)
    t = contrast @ beta / np.sqrt(squares / 8 * (contrast @ np.linalg.inv(x.T @ x) @ contrast))
    design = Design.of_model(x, contrast)
    fit = decompose(values, design, design.tested)[0]
    np.testing.assert_allclose([fit.effect, fit.t], [contrast @ beta, t])
    np.testing.assert_allclose(Regression(values, design).t(design.tested[None])[:, 0], t)


def test_a_contrast_that_cannot_be_tested_is_refused():
    with pytest.raises(EnrichbenchError, match="intercept"):
        Design.of_model(THREE_GROUPS, np.array([1.0, 0, 0]))
    with pytest.raises(EnrichbenchError, match="confounded"):
        Design.of_model(THREE_GROUPS[:, [0, 1, 2, 2]], np.array([0, 0, 0, 1.0]))


def test_a_dose_is_permuted_within_blocks_and_is_not_two_groups():
    design = Design(np.array([0, 1, 1, 5, 2, 3.0]), np.array([0, 0, 0, 0, 1, 1]))
    orders = itertools.product(itertools.permutations([0, 1, 1, 5]), [(2, 3), (3, 2)])
    expected = {first + second for first, second in orders}
    every = make_permutations(design, 100, 1).labels
    assert set(map(tuple, every)) == expected and len(every) == design.n_splits == 24
    assert set(map(tuple, draw_labellings(design, 500, 1))) == expected
    with pytest.raises(Skip, match="two groups"):
        _ = design.groups
