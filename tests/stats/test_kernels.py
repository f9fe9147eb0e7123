"""Fast code against slow, obvious code."""

import itertools
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from enrichbench.model import GeneSets, Knowledge
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.kernels import random_state
from enrichbench.stats.linear import Regression, decompose
from enrichbench.stats.moderation import _log_moments
from enrichbench.stats.ranks import average_ranks, column_ranks, statistic_ranks
from enrichbench.stats.resampling import make_permutations
from enrichbench.stats.sorting import ROW_MASK, sorted_keys
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tails import hypergeometric_upper
from enrichbench_methods.per_gene.fgsea import _against_random_sets
from enrichbench_methods.per_gene.random_sets import random_set_scores
from enrichbench_methods.per_gene.splitting import Climb, multilevel_tails
from enrichbench_methods.per_gene.walk import extremes, steps_by_score
from support import dataset_of, design_of, run_one

rngs = st.integers(0, 2**32).map(np.random.default_rng)


def slow_walk(scores, inside):
    order = np.argsort(-scores, kind="stable")
    weights = np.abs(scores[order]) * inside[order]
    walk = np.cumsum(np.where(inside[order], weights / weights.sum(), -1 / np.sum(~inside)))
    return max(walk.max(), 0), min(walk.min(), 0)


@given(rngs, st.integers(3, 150), st.integers(1, 35))
def test_walks_equal_a_running_sum(rng, genes, width):
    scores = rng.normal(size=(genes, width)).round(1) + 0.05
    inside = np.array([rng.permutation(genes) < rng.integers(1, genes) for _ in range(4)])
    fast = extremes(sparse.csr_array(inside), steps_by_score(scores))
    slow = [[slow_walk(column, members) for column in scores.T] for members in inside]
    np.testing.assert_allclose(np.stack(fast, axis=-1), slow, atol=1e-10)


@given(rngs, st.integers(1, 70), st.sampled_from([np.float32, np.float64]))
def test_set_sums_equal_a_matrix_product(rng, width, dtype):
    members = rng.random((5, 40)) * (rng.random((5, 40)) < 0.3)
    scores = rng.normal(size=(40, width)).astype(dtype)
    found = set_sums(sparse.csr_array(members), scores)
    np.testing.assert_allclose(found, members @ scores, atol=100 * np.finfo(dtype).eps)


@given(rngs)
def test_ranks_and_q_values_equal_scipy(rng):
    values = rng.random((30, 3)).round(1)
    np.testing.assert_array_equal(column_ranks(values), stats.rankdata(values, axis=0))
    np.testing.assert_array_equal(average_ranks(values[:, 0]), stats.rankdata(values[:, 0]))
    for scores in (values.T, rng.random((2, 30))):
        noisy = scores + rng.normal(0, 1e-14, scores.shape)
        np.testing.assert_array_equal(statistic_ranks(noisy), stats.rankdata(scores, axis=1))
    q = benjamini_hochberg(np.append(np.nan, values[:, 0]))
    np.testing.assert_allclose(q, np.append(np.nan, stats.false_discovery_control(values[:, 0])))


@given(rngs, st.integers(1, 3000), st.sampled_from([1, 1e-3, 1e-8]), st.sampled_from([1, 2, 30]))
def test_keys_are_sorted_however_tightly_scores_cluster(rng, genes, spread, df):
    scores = rng.integers(-1, 2, (genes, 3)) + spread * rng.standard_t(df, (genes, 3))
    keys = sorted_keys(scores)
    assert np.all(np.diff(keys) > 0)
    assert np.all(np.sort(keys & ROW_MASK) == np.arange(genes))


@given(rngs, st.integers(1, 30_000))
def test_the_hypergeometric_tail_equals_scipy(rng, population):
    successes, draws = rng.integers(0, min(population, 600) + 1, 2)
    counts = np.arange(-1, min(successes, draws) + 2, 7)
    ours = hypergeometric_upper(counts, population, successes, draws)
    theirs = stats.hypergeom.sf(counts - 1, population, successes, draws)
    np.testing.assert_allclose(ours, theirs, rtol=1e-8, atol=1e-290)


@given(rngs)
def test_the_vector_logarithm_equals_numpy(rng):
    values = np.exp(rng.normal(0, 30, (50, 9)))
    logs = np.log(values)
    expected = [logs.mean(axis=0), logs.var(axis=0, ddof=1)]
    np.testing.assert_allclose(_log_moments(values, np.zeros(9)), expected, rtol=1e-13, atol=1e-13)


@given(rngs, st.sampled_from([1, 2, 6]), st.booleans(), st.booleans())
def test_fits_equal_least_squares(rng, n_blocks, weighted, adjusted):
    blocks, labels = np.arange(12) % n_blocks, np.arange(12) >= 6
    values, weights = rng.normal(size=(3, 12)), rng.uniform(0.2, 5, (3, 12)) ** weighted
    covariates = rng.normal(size=(12, 2)) if adjusted else None
    terms = [blocks[:, None] == np.arange(n_blocks), *([covariates] if adjusted else []), labels]
    slow = []
    for y, root in zip(values, np.sqrt(weights), strict=True):
        x = np.column_stack(terms) * root[:, None]
        coefficients, (squares,), rank, _ = np.linalg.lstsq(x, y * root)
        slow.append(
            coefficients[-1] / np.sqrt(squares / (12 - rank) * np.linalg.inv(x.T @ x)[-1, -1])
        )
    design = design_of(labels, blocks, covariates)
    np.testing.assert_allclose(decompose(values, design, labels, weights)[0].t, slow)
    if not weighted:
        np.testing.assert_allclose(Regression(values, design).t(labels[None])[:, 0], slow)


@pytest.mark.parametrize(("cache", "expected"), [("cache", [b"0", b"1"]), ("__pycache__", [b"0"])])
def test_kernels_run_where_neither_package_nor_home_can_be_written(tmp_path, cache, expected):
    """They are kept in our cache instead, or not at all if that cannot be written either."""
    (tmp_path / "mine.py").write_text(
        "from enrichbench.stats.kernels import kernel\n"
        "@kernel\ndef twice(x):\n    return 2 * x\n"
        "twice(1)\nprint(len(twice.compiled.stats.cache_hits))\n"
    )
    # A file in a folder's place stops root too.
    (blocked := tmp_path / "__pycache__").touch()
    places = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "NUMBA_CACHE_DIR": ""}
    environment = os.environ | places | {"ENRICHBENCH_CACHE": str(tmp_path / cache)}
    command = [sys.executable, tmp_path / "mine.py"]
    hits = [subprocess.check_output(command, env=environment).strip() for _ in expected]
    assert hits == expected


@pytest.mark.posix
def test_kernels_run_where_the_disk_is_full(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import resource\nfrom enrichbench.stats.kernels import kernel\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))\n"
        "@kernel\ndef twice(x):\n    return 2 * x\nprint(twice(21))\n"
    )
    assert subprocess.check_output([sys.executable, "-B", tmp_path / "mine.py"]).strip() == b"42"


def test_few_labellings_are_enumerated_once_each():
    every = make_permutations(design_of(np.arange(8) < 4), 2000, 1)
    assert every.exhaustive and len(np.unique(every.labels, axis=0)) == len(every.labels) == 70


@pytest.mark.parametrize("name", ["gsea", "gsa", "padog", "safe", "samgs", "gseattperm"])
def test_no_pvalue_is_smaller_than_the_labellings_allow(name):
    values = np.random.default_rng(0).normal(8, 1, (200, 8))
    values[:20, 4:] += 10
    data = dataset_of(values, np.arange(8) >= 4)
    sets = GeneSets.of({f"set{i}": data.genes[20 * i : 20 * i + 20] for i in range(8)})
    assert 2 / 70 <= run_one(name, data, Knowledge(sets)).p_value["set0"] + 1e-12 < 0.08


def test_random_sets_have_the_tails_of_all_possible_sets():
    ranking = np.sort(np.random.default_rng(0).normal(size=36))[::-1]
    walks = [
        slow_walk(ranking, np.isin(np.arange(36), chosen))
        for chosen in itertools.combinations(range(36), 3)
    ]
    every = np.array([high if high > -low else low for high, low in walks])
    cuts = np.quantile(every, [0.002, 0.02, 0.98, 0.998])
    exact = np.array([np.mean(every * np.sign(cut) >= abs(cut) - 1e-9) for cut in cuts])
    weights = np.abs(ranking)
    drawn = random_set_scores(weights, np.array([3, 9]), 40_000, 1)[0]
    plain = [np.mean(drawn * np.sign(cut) >= abs(cut) - 1e-9) for cut in cuts]
    np.testing.assert_allclose(plain, exact, rtol=0.3)
    split = [multilevel_tails(cuts, np.full(4, 3), weights, 0, seed) for seed in range(40)]
    np.testing.assert_allclose(np.mean(split, axis=0), exact, rtol=0.3)


@given(rngs, st.integers(1, 40), st.sampled_from([60, 20_000]))
def test_chains_stay_sets_whose_walks_are_above_the_floor(rng, size, genes):
    scores = np.sort(rng.standard_t(2, genes))[::-1]
    climb = Climb(np.abs(scores), size, random_state(int(rng.integers(1000)), 0))
    floor, members = climb.level(1)[0], climb._chains.members
    assert np.all(np.diff(members) > 0) and len(np.unique(members, axis=0)) > 1
    slow = [slow_walk(scores, np.isin(np.arange(genes), each))[0] for each in members[:5]]
    assert np.all(slow + np.float64(1e-8) >= climb._chains.heights[:5]) and min(slow) > floor - 1e-8


@pytest.mark.parametrize("size", [13, 50, 205])
def test_between_the_rungs_tails_are_those_of_sets_of_that_very_size(size):
    t = np.random.default_rng(0).standard_t(4, 5000)
    weights, shares = np.abs(np.sort(t)[::-1]), np.array([0.2, 0.02, 0.002])
    cuts = np.quantile(random_set_scores(weights, np.array([size]), 200_000, 9)[0], 1 - shares)
    sizes = np.full((1, 3), size)
    plain = _against_random_sets(cuts[None], sizes, weights, 100_000, 1)[0][0] / 100_000
    assert np.all(np.abs(plain - shares) < 4 * np.sqrt(1.5 * shares / 100_000))
    errors = np.log2([multilevel_tails(cuts, sizes[0], weights, 0, x) / shares for x in range(60)])
    # The package's own standard error is 0.43 at the last of these.
    assert np.all(np.abs(errors.mean(axis=0)[1:]) < 0.2) and errors.std(axis=0)[2] < 0.5
