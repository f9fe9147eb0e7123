import itertools
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.model import GeneSets, Knowledge, Network
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.stats.linear import Regression
from enrichbench.stats.moderation import moderate
from enrichbench_methods.network.netperm import rank_scores
from support import OWN, dataset_of, design_of, run_cases, run_one

GENES = [f"g{i:04d}" for i in range(330)]
MEASURED = 300


def knowledge_of(members, links):
    networks = {"net": Network.of(*zip(*links, strict=True))} if links else {}
    return Knowledge(GeneSets.of(members), None, networks)


def plain_weights(members, links):
    frequency = np.array([sum(gene in each for each in members.values()) for gene in GENES])
    adjacency = np.zeros((len(GENES), len(GENES)))
    for a, b in links:
        adjacency[GENES.index(a), GENES.index(b)] = adjacency[GENES.index(b), GENES.index(a)] = 1
    for genes in members.values():
        m = np.isin(GENES, genes).astype(float)
        votes = m / np.sqrt(np.maximum(frequency, 1))
        n = np.array([row @ votes / math.sqrt(row.sum() or 1) for row in adjacency])
        yield (m / np.linalg.norm(m) + n / (np.linalg.norm(n) or 1))[:MEASURED]


@pytest.mark.parametrize("n_links", [0, 500])
@pytest.mark.parametrize("paired", [False, True])
def test_it_equals_a_plain_loop_over_its_definition(n_links, paired, monkeypatch):
    monkeypatch.setattr("enrichbench_methods.network.netperm.FEWEST_IN_STRATUM", 100)
    rng = np.random.default_rng(0)
    members = {f"s{i}": rng.choice(GENES, 25, replace=False).tolist() for i in range(8)}
    members["unlinked"] = GENES[:20]
    links = [rng.choice(GENES[20:], 2, replace=False).tolist() for _ in range(n_links)]
    groups, blocks = np.arange(8) < 4, np.arange(8) % 4 * paired
    values = rng.normal(size=(MEASURED, 8)) * rng.lognormal(0, 0.5, (MEASURED, 1))
    weights = np.array(list(plain_weights(members, links)))
    centred = values - np.column_stack([values[:, blocks == b].mean(axis=1) for b in blocks])
    _, lengths, axes = np.linalg.svd(stats.zscore(centred, axis=1), full_matrices=False)
    rank = 8 - len(set(blocks))
    white = centred @ axes[:rank].T / lengths[:rank] @ axes[:rank]

    def sizes(labels):
        return np.abs(
            moderate(Regression(white, design_of(labels, blocks)).fit(labels[None])).t[:, 0]
        )

    def standardised(x):
        strata = (stats.rankdata(values.mean(axis=1)) - 1) // 100
        return pd.Series(x).groupby(strata).transform(stats.zscore).to_numpy()

    def scores(labels):
        t = sizes(labels)
        ranks = stats.rankdata(np.floor(4096 * t / (1 + t)))
        return weights @ standardised(ranks)

    chosen = [
        c for c in itertools.combinations(range(8), 4) if len(set(blocks[[*c]])) == 1 + 3 * paired
    ]
    null = np.array([scores(np.isin(np.arange(8), c)) for c in chosen])
    ours = run_one("netperm", dataset_of(values, groups, blocks), knowledge_of(members, links))
    np.testing.assert_allclose(ours["statistic"], weights @ standardised(sizes(groups)), atol=1e-9)
    np.testing.assert_allclose(ours["p_value"], np.mean(null >= scores(groups) - 1e-9, axis=0))


def test_rounding_hardly_changes_the_ranks():
    values = np.random.default_rng(0).normal(size=(20_000, 8))
    fit = Regression(values, design_of(np.arange(8) < 4)).fit(np.array([np.arange(8) < 4]))
    exact = stats.zscore(stats.rankdata(np.abs(moderate(fit).t), axis=0))
    assert np.abs(rank_scores(fit, np.zeros(20_000, int)) - exact).max() < 0.005


def test_only_the_network_finds_a_set_whose_neighbours_change():
    values, groups = np.random.default_rng(0).normal(size=(MEASURED, 16)), np.arange(16) < 8
    values[100:120] += 2 * groups
    members = {"beside": GENES[:20], "apart": GENES[20:40]}
    links = [(GENES[i], GENES[100 + i]) for i in range(40)]
    dataset = dataset_of(values, groups)
    linked = run_one("netperm", dataset, knowledge_of(members, links))["p_value"]
    alone = run_one("netperm", dataset, knowledge_of(members, []))["p_value"]
    assert linked["beside"] < 0.01 and min(linked["apart"], alone["beside"]) > 0.05


def test_a_hidden_factor_does_not_hide_a_changed_set():
    rng, groups = np.random.default_rng(0), np.arange(16) < 8
    values, factor = rng.normal(size=(MEASURED, 16)), np.tile([1.0, -1.0], 8)
    values[:100] += 3 * factor
    values[:20] += 1.5 * groups
    knowledge = knowledge_of({"changed": GENES[:20], "other": GENES[20:40]}, [])
    ours, plain = (run_one(m, dataset_of(values, groups), knowledge) for m in ("netperm", "safe"))
    assert ours["p_value"]["changed"] < 0.05 < plain["p_value"]["changed"]


@pytest.mark.parametrize("protocol", [GeneLabels, SampleLabels, Decoys])
def test_it_holds_its_level_under_every_null(protocol):
    cases = [CaseId(protocol(), replicate) for replicate in range(150)]
    table = run_cases("netperm[permutations=400]", OWN.dataset(), OWN.knowledge, cases)
    p = np.array([outcome.p for outcome in table.outcomes])
    assert 0.02 < np.mean(p[~np.isnan(p)] < 0.05) < 0.07


def test_a_case_does_not_depend_on_its_batch():
    cases = [CaseId(GeneLabels(), 0), CaseId(SampleLabels(), 0), CaseId(Observed(), 0)]
    together = run_cases("netperm", OWN.dataset(), OWN.knowledge, cases).outcomes
    for case, outcome in zip(cases, together, strict=True):
        (alone,) = run_cases("netperm", OWN.dataset(), OWN.knowledge, [case]).outcomes
        assert outcome.status == "ok"
        np.testing.assert_array_equal(alone.p, outcome.p)


def test_constant_genes_in_two_against_two_give_one():
    knowledge = knowledge_of({"all": GENES, "some": GENES[:20]}, [GENES[:2]])
    found = run_one("netperm", dataset_of(np.ones((MEASURED, 4)), [1, 1, 0, 0]), knowledge)
    assert found["p_value"].tolist() == [1, 1]
