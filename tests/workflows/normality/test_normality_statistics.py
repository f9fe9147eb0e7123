"""The six tests against the originals, against slow and obvious code, and on normal data."""

from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, spatial, stats

from enrichbench.workflows.normality.pvalues import TESTS, assess, mardia, scores, simulate_null
from enrichbench.workflows.normality.shapiro import wilk_weights
from enrichbench.workflows.normality.statistics import CONSTANT, SINGULAR, Statistics, statistics
from enrichbench.workflows.normality.subsets import draw_subsets, most_variable
from support import CASE, SHARED

DRAWS = 3999
MATRICES = [
    *("normal-24x5", "normal-100x10", "t3-24x5", "t3-50x10"),
    *("mixture-60x10", "ho-example-30x5", "gse781-17x5"),
]


@cache
def null_of(n, p):
    return simulate_null(n, p, DRAWS, seed=1)


def p_values(x, conventions):
    return dict(zip(TESTS, assess(x[None], null_of(*x.shape), conventions).p[:, 0], strict=True))


def one(x):
    return Statistics(*np.ravel(statistics(x[None])))


def within_sampling_error(ours, theirs, draws):
    p = np.clip((ours + theirs) / 2, 1 / draws, 1 - 1 / draws)
    return abs(ours - theirs) < 4 * np.sqrt(p * (1 - p) * (1 / draws + 1 / DRAWS))


@pytest.mark.shared
@pytest.mark.parametrize("name", MATRICES)
def test_the_originals_answers_on_the_reference_matrices(name):
    folder = SHARED / "reference/simulation"
    x = np.loadtxt(folder / "normality" / f"{name}.tsv", skiprows=1)
    expected = pd.read_csv(folder / "normality-expected.tsv", sep="\t", index_col=[0, 1]).loc[name]
    found, p = one(x), p_values(x, "original")
    values = scores(found, x.shape[1], null_of(*x.shape).kurtosis_limits) | {
        "royston": found.royston_mean * found.royston_df,
        "mardia-skewness": found.skewness,
        "mardia-kurtosis": found.kurtosis,
        "tn-kurtosis-part": found.tn_kurtosis,
    }
    p["mardia-skewness"], p["mardia-kurtosis"] = mardia(found, x.shape[1])
    assert p["mardia"] == min(mardia(found, x.shape[1]))
    for test, row in expected.iterrows():
        assert values[test] == pytest.approx(row.statistic, rel=1e-6), test
        if row.draws > 0:
            theirs = (row.p_value + row.p_value_seed2) / 2
            assert within_sampling_error(p[test], theirs, 2 * row.draws), test
        elif test in p:
            assert p[test] == pytest.approx(row.p_value, rel=1e-6, abs=1e-15), test


def test_the_originals_answers_on_our_case():
    values = pd.read_csv(CASE / "plain/expression.tsv", sep="\t", index_col=0).to_numpy()
    for row in pd.read_csv(CASE / "expected/normality.tsv", sep="\t").itertuples():
        x = values[row.first - 1 :][: row.genes, : row.samples].T
        assert one(x).energy == pytest.approx(row.energy, rel=1e-6)
        assert within_sampling_error(p_values(x, "original")["energy"], row.p_value, 1999)
        w = (wilk_weights(len(x)) @ np.sort(x[:, 0])) ** 2 / (len(x) * x[:, 0].var())
        assert w == pytest.approx(row.first_gene_w, rel=1e-6)


@pytest.mark.parametrize(("n", "p"), [(7, 5), (24, 5), (45, 10)])
def test_batched_statistics_equal_obvious_ones(n, p):
    stack = np.random.default_rng(n).standard_t(4, (60, n, p)) + 8
    found, x = Statistics(*np.array(statistics(stack))[:, -1]), stack[-1]
    z = (x - x.mean(axis=0)) @ linalg.inv(linalg.sqrtm(np.cov(x.T, bias=True)))
    g, b = z @ z.T, (n * (2 * p + 1) / 4) ** (2 / (p + 4)) / 2
    projections = np.sort([stats.shapiro(column).statistic for column in g.T])
    axes = [stats.shapiro(column).statistic for column in z.T]
    small = (p + 1) * (n + 1) * (n + 3) / (n * ((n + 1) * (p + 1) - 6)) if n < 20 else 1
    henze_zirkler = (
        np.exp(-b * spatial.distance.cdist(z, z) ** 2 / 2).sum() / n
        - 2 * (1 + b) ** (-p / 2) * np.exp(-b * np.diag(g) / (2 + 2 * b)).sum()
        + n * (1 + 2 * b) ** (-p / 2)
    )
    assert found.henze_zirkler == pytest.approx(henze_zirkler)
    assert found.skewness == pytest.approx(small * np.sum(g**3) / (6 * n))
    assert found.fa == pytest.approx(1 - projections[0])
    assert found.tn_shapiro == pytest.approx(1 - (np.mean(axes) + projections[:p].mean()) / 2)


@pytest.mark.parametrize(("n", "p", "rho"), [(8, 5, 0), (24, 5, 0), (24, 5, 0.7), (100, 10, 0)])
def test_each_default_test_rejects_one_normal_matrix_in_twenty(n, p, rho):
    root = np.linalg.cholesky(np.where(np.eye(p), 1, rho))
    stack = np.random.default_rng(5).standard_normal((3000, n, p)) @ root.T * np.arange(1, p + 1)
    for rate in np.mean(assess(stack, null_of(n, p)).p <= 0.05, axis=1):
        assert within_sampling_error(rate, 0.05, len(stack))


def test_only_the_original_conventions_give_zero():
    x = np.random.default_rng(1).standard_cauchy((24, 5)) ** 3
    calibrated, original = p_values(x, "calibrated"), p_values(x, "original")
    assert original["energy"] == original["fa"] == original["tn"] == 0
    # A fiftieth of the null ties with TN = 1.
    assert calibrated.pop("tn") == pytest.approx(0.02, abs=0.002)
    assert set(calibrated.values()) == {1 / (DRAWS + 1)}


def test_the_units_and_signs_of_genes_do_not_matter():
    rng = np.random.default_rng(2)
    x = rng.standard_normal((24, 5)) + 2 * rng.standard_normal((24, 1))
    plain, scaled = p_values(x, "calibrated"), p_values(x * [1e-6, -1, 1, -1e3, 1], "calibrated")
    # TN alone looks along the axes of the whitened data, which turn with the units.
    del plain["tn"], scaled["tn"]
    assert plain == scaled


def test_a_degenerate_matrix_spoils_only_itself():
    stack = np.random.default_rng(3).standard_normal((4, 24, 5))
    stack[1, :, 2] = 0.1
    stack[2, :, 4] = stack[2, :, 0] - 2 * stack[2, :, 1]
    p, reasons = assess(stack, null_of(24, 5))
    assert reasons.tolist() == ["", CONSTANT, SINGULAR, ""]
    assert np.isnan(p[:, 1:3]).all()
    assert np.array_equal(p[:, [0, 3]], assess(stack[[0, 3]], null_of(24, 5)).p)
    assert assess(stack[[1]], null_of(24, 5)).reasons.tolist() == [CONSTANT]
    assert "too few samples" in assess(stack[:, :6], null_of(24, 5)).reasons[0]


def test_subsets_are_uniform():
    drawn = np.sort(draw_subsets(np.random.default_rng(1), 6, 3, 4000), axis=1)
    distinct, counts = np.unique(drawn, axis=0, return_counts=True)
    assert list(map(tuple, distinct)) == list(combinations(range(6), 3))
    assert stats.chisquare(counts).pvalue > 0.001


def test_the_most_variable_genes_leave_out_constant_ones():
    values = np.outer([1, 0, 5, 3], [0, 1, 2.0])
    assert most_variable(values, 2).tolist() == [2, 3]
    assert most_variable(values, 9).tolist() == [0, 2, 3]
