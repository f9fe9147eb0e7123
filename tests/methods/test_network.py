"""The network methods against slow, obvious code, and on planted, null and degenerate input."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy import optimize, stats

from enrichbench.model import GeneMap, GeneSets, Network, Seeds, Sets
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, SampleLabels
from enrichbench.stats import rewiring
from enrichbench_methods.network import beta_binomial, crosstalk
from enrichbench_methods.network import rewiring as binned
from enrichbench_methods.network.anubix import anubix, degree_bins, null_links
from enrichbench_methods.network.binox import binox
from enrichbench_methods.network.neat import neat
from enrichbench_methods.network.netpea import netpea
from support import OWN, run_cases

NETWORK = OWN.knowledge.networks["net"]
GENES = NETWORK.genes
MEMBERS = OWN.knowledge.sets.as_dict()
LISTED = {*MEMBERS["sim00001"][:8], *GENES[::15], "outside"}
on_all_methods = pytest.mark.parametrize("method", [neat, anubix, binox, netpea])


def random_networks(network, count, seed):
    return rewiring.random_networks(network, binned.degree_bins(network), count, seed)


def call(method, lists, members=MEMBERS, network=NETWORK, **settings):
    """Only listed genes count as measured, so every test relies on unmeasured ones staying."""
    measured = np.array(sorted({"spare"}.union(*lists)), dtype=object)
    de = np.array([[gene in listed for gene in measured] for listed in map(set, lists)])
    sets = Sets(GeneSets.of(members), [GeneMap.of(measured)] * len(lists))
    seeds = [Seeds(range(len(lists)), 0)] if method is anubix else []
    with np.errstate(divide="ignore", invalid="ignore"):
        return method(de, sets, network, *seeds, **settings)


def links_between(links, one, other):
    return sum((a in one and b in other) or (b in one and a in other) for a, b in GENES[links])


def degree_sum(genes):
    return sum(gene in genes for gene in GENES[NETWORK.links].ravel())


def test_neat_is_the_hypergeometric_upper_tail():
    ends = 2 * len(NETWORK.links)
    expected = [
        stats.hypergeom.sf(
            links_between(NETWORK.links, LISTED, genes) - 1,
            ends,
            degree_sum(genes),
            degree_sum(LISTED),
        )
        for genes in map(set, MEMBERS.values())
    ]
    np.testing.assert_allclose(call(neat, [LISTED]).p[0], expected, rtol=1e-9)


@pytest.mark.parametrize("flip", [False, True])
def test_binox_equals_counting_in_each_random_network(flip):
    networks = [links.copy() for links in random_networks(NETWORK, 5, 3)]
    expected = []
    for genes in (set(genes) & set(GENES) for genes in MEMBERS.values()):
        k = links_between(NETWORK.links, LISTED, genes)
        mean = np.mean([links_between(links, LISTED, genes) for links in networks])
        n = min((len(LISTED) - 1) * len(genes), degree_sum(LISTED), degree_sum(genes))
        null = stats.binom(n, mean / n)
        expected.append(1 - null.cdf(k) if flip and k < mean else null.sf(k - 1))
    ours = call(binox, [LISTED], randomisations=5, rewiring_seed=3, flip_depleted=flip)
    np.testing.assert_allclose(ours.p[0], expected, rtol=1e-9)


def test_binox_counts_past_255_random_networks():
    clique = Network.of(*zip(*combinations("abcde", 2), strict=True))
    # No swap is possible, so both links are in every network: 2 of 2 trials, with certainty.
    assert call(binox, [{"a"}], {"s": "bc"}, clique, randomisations=300).p == 1


def test_rewiring_moves_links_but_keeps_each_genes_neighbours_by_degree_bin():
    bins = np.rint(np.log(NETWORK.degrees))

    def profile(links):
        return Counter((a, bins[b]) for a, b in [*links, *links[:, ::-1]])

    real = set(map(frozenset, NETWORK.links))
    *_, distant = random_networks(NETWORK, 100, 2)
    distant = set(map(frozenset, distant))
    for links in random_networks(NETWORK, 3, 1):
        pairs = set(map(frozenset, links))
        assert len(pairs) == len(real) and all(len(pair) == 2 for pair in pairs)
        assert profile(links) == profile(NETWORK.links)
        # Hubs stay linked by chance, but no more so than in an unrelated random network.
        assert len(pairs & real) < 1.2 * len(pairs & distant) < len(real) / 4


def test_rewiring_visits_all_possible_networks_equally():
    ring = Network.of("abcde", "bcdea")
    seen = Counter(frozenset(map(frozenset, links)) for links in random_networks(ring, 6000, 1))
    assert len(seen) == 12
    assert all(400 < count < 600 for count in seen.values())


def test_netpea_equals_a_solved_walk_from_every_possible_list():
    network = Network.of("aaabbcdefg", "bcdceffghh")
    adjacency = network.adjacency().toarray()
    system = np.eye(8) - adjacency / adjacency.sum(axis=0) / 2

    def score(listed):
        start = np.isin(network.genes, listed) / len(listed)
        return np.linalg.solve(system, start / 2)[[0, 1, 4]].mean()

    for size, outside in ((3, False), (4, True)):
        null = [score(listed) for listed in combinations(network.genes, size)]
        ours = call(netpea, [set("acgz")], {"s": "abey"}, network, count_outside=outside)
        observed = score(list("acg"))
        assert ours.statistic[0, 0] == pytest.approx(observed, rel=1e-8)
        assert ours.p[0, 0] == pytest.approx(stats.norm.sf(observed, np.mean(null), np.std(null)))


def test_anubix_null_lists_match_the_bins_and_avoid_the_list_where_they_can():
    bins = degree_bins(NETWORK)
    assert all(len(genes) >= 100 for genes in bins[:-1])
    # The first bin has unlisted genes to spare, and the second has too few.
    listed = np.concatenate([bins[0][:10], bins[1][5:]])
    drawn = null_links(np.eye(len(GENES), dtype=np.uint16), bins, listed, 200, 1)
    assert drawn.max() == 1 and not drawn[:, bins[0][:10]].any()
    assert drawn[:, bins[0][10:]].any(axis=0).all()
    for genes in bins:
        assert (drawn[:, genes].sum(axis=1) == np.isin(genes, listed).sum()).all()


@pytest.mark.parametrize(
    ("n", "alpha", "beta"), [(500, 0.05, 80), (30_000, 7, 2600), (20, 0.4, 0.6), (5000, 300, 2e4)]
)
def test_beta_binomial_fit_and_tail_equal_scipy(n, alpha, beta):
    null = stats.betabinom(n, alpha, beta)
    counts = null.rvs(2000, random_state=1).astype(np.int32)
    values, times = np.unique(counts, return_counts=True)

    def loss(logs):
        return -times @ stats.betabinom.logpmf(values, n, *np.exp(logs))

    ours = np.log(beta_binomial.fit(counts, n))
    best = optimize.minimize(loss, np.log([alpha, beta]), method="Nelder-Mead")
    assert loss(ours) <= best.fun + 1e-6
    np.testing.assert_allclose(ours, best.x, atol=0.01)
    for k in (0, int(null.mean()), int(values[-1]), min(3 * int(values[-1]), n)):
        mass = null.pmf(np.arange(k, n + 1))
        tail = beta_binomial.mid_tail(k, n, float(alpha), float(beta))
        assert tail == pytest.approx(mass.sum() - mass[0] / 2, rel=1e-7, abs=0)


def test_counts_that_vary_too_little_get_the_binomial_limit():
    alpha, beta = beta_binomial.fit(np.array([9, 10, 11] * 50, dtype=np.int32), 1000)
    null = stats.binom(1000, 0.01)
    tail = beta_binomial.mid_tail(20, 1000, alpha, beta)
    assert tail == pytest.approx(null.sf(20) + null.pmf(20) / 2, rel=1e-4)


@on_all_methods
def test_crosstalk_is_found_without_any_shared_gene(method):
    inside = np.isin(GENES, MEMBERS["sim00005"])
    neighbours = GENES[(NETWORK.adjacency() @ inside > 0) & ~inside & (NETWORK.degrees < 8)]
    p = call(method, [neighbours[:40]]).p[0]
    assert list(MEMBERS)[p.argmin()] == "sim00005"
    # A walk that restarts half the time puts most of its weight on the list itself.
    assert p.min() < (0.2 if method is netpea else 1e-4)


@on_all_methods
def test_random_lists_on_a_network_without_modules_are_called_at_about_the_level(method):
    *_, links = random_networks(NETWORK, 1, 99)
    rng = np.random.default_rng(1)
    lists = [rng.choice(GENES, 60, replace=False) for _ in range(100)]
    p = call(method, lists, network=Network.of(*GENES[links].T)).p
    assert 0.015 < np.mean(p < 0.05) < 0.08


@on_all_methods
def test_degenerate_lists_and_sets_affect_only_themselves(method):
    odd = {"x-absent": ["nowhere"], "x-all": GENES, "x-one": GENES[:1]}
    lists = [LISTED, [], ["outside"], GENES, GENES[:1]]
    result = call(method, lists, MEMBERS | odd)
    untested = np.zeros(result.p.shape, dtype=bool)
    for mask in result.untested.values():
        untested |= mask
    assert (untested == [False] * len(MEMBERS) + [True, True, False]).all()
    tested = result.p[:, ~untested[0]]
    assert ((tested > 0) & (tested <= 1)).all() and (tested[1:3] == 1).all()
    np.testing.assert_allclose(result.p[0, : len(MEMBERS)], call(method, [LISTED]).p[0], rtol=1e-12)


@pytest.mark.parametrize("method", [anubix, netpea])
def test_slicing_the_sets_changes_nothing(method, monkeypatch):
    whole = call(method, [LISTED]).p
    monkeypatch.setattr(crosstalk, "SETS_AT_ONCE", 7)
    np.testing.assert_allclose(call(method, [LISTED]).p, whole, rtol=1e-12)


@pytest.mark.parametrize("name", ["neat", "anubix", "binox", "netpea", "netpea[thresholds=true]"])
def test_a_case_does_not_depend_on_its_batch(name):
    cases = [CaseId(protocol, i) for protocol in (GeneLabels(), SampleLabels()) for i in (1, 2)]
    together = run_cases(name, OWN.dataset(), OWN.knowledge, cases).p
    alone = [run_cases(name, OWN.dataset(), OWN.knowledge, [case]).p[0] for case in cases]
    assert np.isfinite(together).all()
    np.testing.assert_array_equal(together, alone)
