"""Least squares with missing values, against a loop over the genes."""

import numpy as np
import pytest

from enrichbench.model import Design
from enrichbench.stats.observed import fit_observed


def test_a_fit_on_observed_values_is_each_gene_s_own_least_squares():
    rng, design = np.random.default_rng(0), Design(np.arange(12) % 2 == 0, np.arange(12) // 4)
    values = np.where(rng.random((200, 12)) < 0.45, np.nan, rng.normal(size=(200, 12)))
    fit, residuals = fit_observed(values, design, design.tested)
    for row, y in enumerate(values):
        x, y = design.model[~np.isnan(y)], y[~np.isnan(y)]
        rank = np.linalg.matrix_rank(x)
        known = rank > np.linalg.matrix_rank(x[:, :-1]) and len(y) > rank
        assert np.isfinite(fit.unscaled[row]) == known
        if known:
            beta = np.linalg.lstsq(x, y)[0]
            found = fit.effect[row], fit.df[row], residuals[row] @ residuals[row]
            assert found == pytest.approx((beta[-1], len(y) - rank, np.sum((y - x @ beta) ** 2)))
