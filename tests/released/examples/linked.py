# linked.py
from enrichbench import Result, Skip, method
from enrichbench.registry import prepared
from enrichbench.stats.tails import hypergeometric_upper


@prepared
def hubs(network, least):
    return network.genes[network.degrees >= least]


@method(family="network", null="competitive")
def linked(de, sets, network, *, least: int = 5):
    """Fisher's test among the well-connected genes."""
    ids = hubs(network, least)
    if not len(ids):
        raise Skip("no gene has that many links; lower `least`")
    listed, measured = sets.by_id(de, ids), sets.by_id(de | True, ids)
    members = sets.whole.over(ids).T
    hits, sizes = listed @ members, measured @ members
    p = hypergeometric_upper(hits, measured.sum(1)[:, None], sizes, listed.sum(1)[:, None])
    return Result(p, hits, {"it has no well-connected gene": sizes == 0})
