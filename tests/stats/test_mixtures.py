import numpy as np
import pytest
import yaml
from scipy import special, stats

from enrichbench import EnrichbenchError
from enrichbench.protocols.simulation import simulated_cases
from enrichbench.stats.divergence import divergence
from enrichbench.stats.mixtures import draw, load_settings


@pytest.fixture
def setting(tmp_path):
    def load(*case, genes=3):
        content = {"mine": {"genes": genes, "control": [{}], "case": list(case)}}
        (tmp_path / "mine.yaml").write_text(yaml.safe_dump({"settings": content}))
        return load_settings([tmp_path / "mine.yaml"])[0]

    return load


def test_draws_have_the_moments_that_the_setting_gives(setting):
    correlation = np.array([[1, 0.6, 0], [0.6, 1, -0.3], [0, -0.3, 1]])
    first = {"weight": 0.25, "mean": 1, "shift": [2, 0, 0], "correlation": correlation.tolist()}
    mixture = setting(first, {"weight": 0.75, "df": 10, "sd": [1, 1, 2]}).case
    x, centre = draw(mixture, np.random.default_rng(1), 200_000, 0.5), np.array([2, 1, 1])
    within = 0.25 * correlation + 0.75 * np.diag([1, 1, 4]) * 10 / 8
    assert x.mean(axis=0) == pytest.approx(centre / 4, abs=0.02)
    assert np.cov(x.T) == pytest.approx(within + 3 / 16 * np.outer(centre, centre), abs=0.05)


def test_the_t_distribution_scales_all_genes_of_a_sample_together():
    (b,) = load_settings(["B"])
    x = draw(b.control, np.random.default_rng(1), 5000, 0)
    distance = np.einsum("ij,ij->i", x @ np.linalg.inv(np.where(np.eye(30), 1, 0.5)), x)
    assert stats.kstest(distance / 30, stats.f(30, 3).cdf).pvalue > 0.001


def test_divergence_of_a_normal_setting_is_the_textbook_one():
    (a,) = load_settings(["A"])
    expected = (30 * 0.3**2 - 29 * np.log(0.9) - np.log(3.9)) / 2
    assert divergence(a.case, 0.3) == pytest.approx(expected)


def test_divergence_of_a_mixture_is_its_mean_log_density_ratio(setting):
    mixture = setting(
        {"weight": 0.3, "shift": 2}, {"weight": 0.7, "df": 8, "correlation": 0.5}
    ).case
    x = draw(mixture, np.random.default_rng(1), 200_000, 1)
    parts = [
        stats.multivariate_normal([2, 2, 2]).logpdf(x),
        stats.multivariate_t(shape=np.where(np.eye(3), 1, 0.5), df=8).logpdf(x),
    ]
    ratio = special.logsumexp(parts, axis=0, b=[[0.3], [0.7]]) - stats.norm.logpdf(x).sum(axis=1)
    assert divergence(mixture, 1) == pytest.approx(ratio.mean(), abs=4 * stats.sem(ratio))
    assert divergence(setting({"df": 2}).case, 0) == np.inf


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ([{"weight": 0.5}, {"weight": 0.4}], "weights sum to 0.9"),
        ([{"correlation": -0.5}], "not positive definite; for 3 genes"),
        ([{"correlation": 1}], "not positive definite"),
        ([{"correlation": [[1, 0.9, 0.9], [0.9, 1, 0], [0.9, 0, 1]]}], "not positive definite"),
        ([{"correlation": [[1, 0.5, 0], [0, 1, 0], [0, 0, 1]]}], "must be symmetric"),
        ([{"correlation": [[1, 0], [0, 1]]}], "must be 3 by 3"),
        ([{"shift": [1, 0]}], "shift has 2 values for 3 genes"),
        ([{"sd": 0}], "sd must be positive"),
        ([{"df": 0}], "df"),
        ([{"mean": float("nan")}], "mean"),
        ([{"corelation": 0.1}], "corelation"),
    ],
)
def test_an_impossible_setting_is_refused_by_name(setting, case, message):
    with pytest.raises(EnrichbenchError, match=rf"mine\.yaml: setting mine.*case.*{message}"):
        setting(*case)


def test_the_background_has_no_effect_and_leaves_the_set_as_it_is(setting):
    settings = [*load_settings(["A"]), setting({"shift": 1})]

    def cases(background):
        made, sets = simulated_cases(settings, [5.0], 2, background, seed=1)
        return [c.protocol.case(source, c.replicate) for source in made for c in made[source]], sets

    (bare, _), (full, sets) = cases(0), cases(60)
    for alone, case in zip(bare, full, strict=True):
        values, size = case.matrix.values, len(alone.matrix.values)
        members = sets.over(case.gene_map.ids).toarray()[-1] > 0
        assert np.array_equal(values[members], alone.matrix.values)
        effect = values[:, case.labels].mean(axis=1) - values[:, ~case.labels].mean(axis=1)
        assert effect == pytest.approx([5] * size + [0] * 60, abs=1)
    assert len({case.matrix for case in bare + full}) == 8
    assert bare[0].shared_seed == bare[1].shared_seed
