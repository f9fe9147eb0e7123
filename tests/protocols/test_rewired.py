from collections import Counter

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.stats.rewiring import rewired_network, rewired_topology
from support import CASE, OWN

LINK_SUMS = """
from enrichbench import method

@method(family="network")
def degree_sum(sets, network):
    sums = sets.whole.over(network.genes) @ network.degrees
    return 1 / (1 + sums)

@method(family="network")
def inner_links(sets, network):
    members = sets.whole.over(network.genes)
    return 1 / (1 + (members @ network.adjacency() * members).sum(axis=1))
"""


def test_a_rewired_network_keeps_every_degree_and_few_links():
    real = OWN.knowledge.network
    shuffled = rewired_network(real)
    assert (shuffled.degrees == real.degrees).all() and np.diff(shuffled.links).min() > 0
    assert len({*map(tuple, real.links)} & {*map(tuple, shuffled.links)}) < 0.1 * len(real.links)


def test_a_rewired_pathway_keeps_each_boxs_arrows_in_and_out():
    real, moved = OWN.knowledge.topology, []
    for name, pathway in rewired_topology(real).pathways.items():
        before, now = real.pathways[name].relations, pathway.relations
        assert pathway.entries == real.pathways[name].entries
        assert [x._replace(target="") for x in now] == [x._replace(target="") for x in before]
        assert Counter(x.target for x in now) == Counter(x.target for x in before)
        assert sum(x.source == x.target for x in now) == sum(x.source == x.target for x in before)
        moved += [x not in before for x in now]
    assert np.mean(moved) > 0.6


def test_any_method_with_a_graph_can_be_rewired_and_the_report_shows_the_gain(tmp_path):
    (plugin := tmp_path / "sums.py").write_text(LINK_SUMS)
    methods = [f"{name}{how}" for name in (plugin, "spia") for how in ("", "[rewired=true]")]
    enrichbench.run(
        CASE / "suite.yaml", methods=methods, replicates=1, jobs=1, out=tmp_path / "out"
    )
    p = pd.read_parquet(tmp_path / "out/pvalues").query("protocol == 'observed'")
    p = {label: rows["p_value"].fillna(1).tolist() for label, rows in p.groupby("method")}
    gain = pd.read_csv(tmp_path / "out/tables/graph_gain.tsv", sep="\t")
    same = {x.method.split("[")[0]: p[x.method] == p[x.rewired] for x in gain.itertuples()}
    assert same == {"degree-sum": True, "inner-links": False, "spia": False}
    assert (tmp_path / "out/figures/graph-gain.svg").is_file()


def test_a_method_without_a_graph_is_refused():
    with pytest.raises(enrichbench.EnrichbenchError, match="no network or topology"):
        enrichbench.run(CASE / "suite.yaml", methods="fisher[rewired=true]")
