"""The fast code against closed forms and slow, obvious code."""

import itertools

import numpy as np
import pytest
from scipy import linalg, stats
from scipy.spatial.distance import cdist
from statsmodels.discrete.conditional_models import ConditionalLogit
from statsmodels.discrete.discrete_model import Logit

from enrichbench.model import GeneSets, Knowledge
from enrichbench_methods.multivariate.quadratic import chance_positive
from enrichbench_methods.multivariate.shrinkage import ShrunkCovariance
from support import OWN, dataset_of, run_one

GROUPS = np.arange(16) >= 8
PAIRS = np.tile(np.arange(8), 2)


def correlated(genes, shift=0.4):
    rng = np.random.default_rng(genes)
    shared = rng.normal(size=(genes, 1)) * rng.normal(size=16)
    return rng.uniform(0.3, 2, (genes, 1)) * (
        rng.normal(size=(genes, 16)) + shared + shift * GROUPS
    )


def run(contestant, values, blocks=None):
    dataset = dataset_of(values, GROUPS, blocks)
    return run_one(contestant, dataset, Knowledge(GeneSets.of({"all": dataset.genes}))).iloc[0]


def centred(values):
    return values - values.mean(axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("above", "below"), [(1, 1), (1, 2), (1, 15), (7, 8), (30, 69), (114, 1), (1, 998), (500, 499)]
)
def test_the_tail_of_two_distinct_weights_is_a_beta_tail(above, below):
    cuts = np.concatenate([np.geomspace(1e-9, 0.5, 30), 1 - np.geomspace(1e-12, 0.5, 60)])
    exact = stats.beta.cdf(1 - cuts, below / 2, above / 2)
    ours = np.array([chance_positive(np.repeat([1 - q, -q], [above, below])) for q in cuts])
    np.testing.assert_allclose(ours[exact > 1e-250], exact[exact > 1e-250], rtol=1e-9)


@pytest.mark.parametrize("top", [3, 0.1, 1e-3, 1e-8])
def test_the_tail_of_paired_weights_is_that_of_exponentials(top):
    negative = np.geomspace(0.01, 5, 20)
    ours = chance_positive(np.repeat([top, *-negative], 2))
    assert ours == pytest.approx(np.prod(top / (top + negative)), rel=1e-9, abs=0)


@pytest.mark.parametrize("kind", ["plain", "paired"])
def test_globaltest_equals_imhofs_integral_to_rounding_error(kind):
    dataset, ours = OWN.dataset(kind), OWN.run("globaltest", kind).p_value
    contrasts = linalg.null_space(np.eye(dataset.design.blocks.max() + 1)[:, dataset.design.blocks])
    labels = dataset.design.groups @ contrasts

    u = np.exp(np.arange(-40, 20, 1 / 16))[:, None]
    for name, genes in OWN.knowledge.sets.as_dict().items():
        x = dataset.values[np.isin(dataset.genes, genes)] @ contrasts
        weights = np.linalg.eigvalsh(x.T @ x) * (labels @ labels) / np.sum((x @ labels) ** 2) - 1
        turns = u * weights
        heights = np.sin(np.arctan(turns).sum(axis=1) / 2) / np.prod((1 + turns**2) ** 0.25, axis=1)
        area = heights.sum() / 16
        assert ours[name] == pytest.approx(0.5 + area / np.pi, rel=1e-10, abs=1e-14)


def test_globaltest_of_one_gene_is_students_test_even_far_out():
    values = correlated(1, shift=300)
    exact = stats.ttest_ind(values[0, GROUPS], values[0, ~GROUPS]).pvalue
    assert exact < 1e-25
    assert run("globaltest", values).p_value == pytest.approx(exact, rel=1e-6, abs=0)


def test_paired_hotelling_is_the_one_sample_test_of_the_differences():
    values = correlated(4)
    differences = values[:, 8:] - values[:, :8]
    mean = differences.mean(axis=1)
    t2 = 8 * mean @ np.linalg.solve(np.cov(differences), mean)
    ours = run("hotelling", values, PAIRS)
    assert ours.statistic == pytest.approx(t2)
    assert ours.p_value == pytest.approx(stats.f.sf(t2 * 4 / (4 * 7), 4, 4))


def test_hotelling_does_not_count_a_repeated_gene():
    values = correlated(4)
    assert run("hotelling", values[[0, 1, 2, 3, 3]]).p_value == pytest.approx(
        run("hotelling", values).p_value
    )


@pytest.mark.parametrize("genes", [6, 15, 40])
def test_shrunken_hotelling_is_the_share_of_rotations_that_reach_it(genes):
    values = centred(correlated(genes))
    shrunk = ShrunkCovariance(values, 15)
    weight, target = shrunk.correlation_weight, np.diag(shrunk.variances)

    def t2(direction):
        unit = (direction - direction.mean()) / (4 * direction.std())
        effect = values @ unit
        residuals = values - np.outer(effect, unit)
        covariance = (1 - weight) * residuals @ residuals.T / 14 + weight * target
        return effect @ np.linalg.solve(covariance, effect)

    ours = run("hotelling[shrinkage=true]", values)
    assert ours.statistic == pytest.approx(t2(GROUPS))
    rotations = np.random.default_rng(0).normal(size=(5000, 16))
    reached = sum(t2(direction) >= ours.statistic for direction in rotations)
    assert stats.binomtest(reached, len(rotations), ours.p_value).pvalue > 1e-3


def test_paired_nstat_is_the_share_of_all_swaps_that_reach_it():
    values = correlated(10)
    halves = (values[:, 8:] - values[:, :8]).T / 2

    def energy(signs):
        a = halves * np.array(signs)[:, None]
        return 4 * (2 * cdist(a, -a).mean() - 2 * cdist(a, a).mean())

    null = np.array([energy(signs) for signs in itertools.product([1, -1], repeat=8)])
    ours = run("nstat", values, PAIRS)
    assert ours.statistic == pytest.approx(null[0])
    assert ours.p_value == np.mean(null >= null[0] - 1e-9)


@pytest.mark.parametrize("name", ["ks-mean", "ks-variance"])
def test_tree_tests_count_ties_as_the_exact_kolmogorov_distribution_does(name):
    ours = run(f"{name}[permutations=12870]", correlated(10, shift=1))
    # Labellings of 8 and 8 whose walk strays at least k steps, by the reflection principle.
    k = round(ours.statistic / 2 * 8)
    paths = sum((-1) ** (j + 1) * stats.binom.pmf(8 - j * k, 16, 0.5) for j in range(1, 9))
    assert ours.p_value == pytest.approx(2 * paths / stats.binom.pmf(8, 16, 0.5))


def slow_scores(values):
    ranks = stats.zscore(stats.rankdata(values, axis=1), axis=1)
    axis = np.linalg.svd(ranks)[2][0]
    weights = np.array([np.corrcoef(gene, axis)[0, 1] for gene in ranks])
    return np.sign(weights.sum()) * sum(w * gene for w, gene in zip(weights, ranks, strict=True))


@pytest.mark.parametrize("genes", [5, 40])
@pytest.mark.parametrize("paired", [False, True])
def test_pscore_is_the_score_test_of_conditional_logistic_regression(genes, paired):
    values = correlated(genes)
    aligned = values - np.roll(values, 8, axis=1) if paired else values
    model = ConditionalLogit(GROUPS * 1, slow_scores(aligned)[:, None], groups=PAIRS * paired)
    information = (model.score([-1e-6]) - model.score([1e-6]))[0] / 2e-6
    z = model.score([0.0])[0] / np.sqrt(information)
    ours = run("pscore", values, PAIRS * paired)
    assert ours.statistic == pytest.approx(z)
    assert ours.p_value == pytest.approx(2 * stats.norm.sf(abs(z)))


@pytest.mark.parametrize("genes", [5, 40])
def test_pscores_wald_test_is_that_of_a_fitted_logistic_regression(genes):
    values = correlated(genes)
    fit = Logit(GROUPS * 1, np.column_stack([np.ones(16), slow_scores(values)])).fit(disp=False)
    assert run("pscore[test=wald]", values).statistic == pytest.approx(fit.tvalues[1])


def test_separation_defeats_walds_test_but_not_the_default():
    values = correlated(20, shift=50)
    assert run("pscore[test=wald]", values).p_value == 1
    assert run("pscore", values).p_value < 1e-3
    assert run("pscore", values).statistic > 0 > run("pscore", -values).statistic
