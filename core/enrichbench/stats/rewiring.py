"""Random graphs in which every node keeps its degree.

Two links, a-b and c-d, may become a-d and c-b. containers/binox/rewiring.hpp makes the same draws
in the same order as `random_networks`; change the two together.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from enrichbench.base import draws
from enrichbench.base.digests import derive_seed
from enrichbench.model import Ints, Network, Pathway, Topology
from enrichbench.stats.kernels import RandomState, kernel, random_below, random_state

# In a sweep, every link proposes one swap.
FIRST_SWEEPS = 10
SWEEPS_BETWEEN = 2


def rewired_network(network: Network) -> Network:
    """One random network with the same genes and degrees; always the same one."""
    links = next(random_networks(network, np.zeros(len(network.genes), dtype=np.int64), 1, 0))
    return Network(network.genes, np.unique(np.sort(links, axis=1), axis=0))


def rewired_topology(topology: Topology) -> Topology:
    """Each pathway with its arrows rewired at random; always in the same way."""
    return Topology({name: _rewired(name, each) for name, each in topology.pathways.items()})


def _rewired(name: str, pathway: Pathway) -> Pathway:
    """Arrows between genes exchange their targets, and keep their source and their kind."""
    relations, boxes = list(pathway.relations), {entry.id for entry in pathway.entries}
    movable = [
        i for i, x in enumerate(relations) if x.source != x.target and {x.source, x.target} <= boxes
    ]
    present = Counter((each.source, each.target) for each in relations)
    rng = draws.random_state(derive_seed("rewired", name))
    for i, j in zip(movable * FIRST_SWEEPS, rng.permutation(movable * FIRST_SWEEPS), strict=True):
        (a, b, *_), (c, d, *_) = relations[i], relations[j]
        if a != d and c != b and not present[a, d] and not present[c, b]:
            present.update({(a, b): -1, (c, d): -1, (a, d): 1, (c, b): 1})
            relations[i], relations[j] = (
                relations[i]._replace(target=d),
                relations[j]._replace(target=b),
            )
    return pathway._replace(relations=tuple(relations))


def random_networks(network: Network, bins: Ints, count: int, seed: int) -> Iterator[Ints]:
    """The links of `count` networks. Each overwrites the one before it.

    Every gene keeps its number of neighbours in each of the genes' `bins`.
    """
    # Links swap ends only with links between the same two bins, so they are grouped by those.
    links = network.links.astype(np.int32)
    falling = bins[links[:, 0]] > bins[links[:, 1]]
    links[falling] = links[falling, ::-1]
    classes = bins[links[:, 0]] * (bins.max() + 1) + bins[links[:, 1]]
    order = np.argsort(classes, kind="stable")
    links = links[order]
    groups = np.split(links, np.flatnonzero(np.diff(classes[order])) + 1)
    present = np.zeros(n_pairs(network) // 8 + 1, dtype=np.uint8)
    _mark(links, present)
    state = random_state(seed, 0)
    for index in range(count):
        for group in groups:
            one_bin = bool(bins[group[0, 0]] == bins[group[0, 1]])
            _sweep(state, group, one_bin, present, SWEEPS_BETWEEN if index else FIRST_SWEEPS)
        yield links


def n_pairs(network: Network) -> int:
    """The number of possible links."""
    return len(network.genes) * (len(network.genes) - 1) // 2


@kernel
def pair_index(a: int, b: int) -> int:
    """A number below `n_pairs` for two different genes, the same in either order."""
    high = np.int64(max(a, b))
    return int(high * (high - 1) // 2 + min(a, b))


@kernel
def _mark(links: Ints, present: Ints) -> None:
    """Set each link's bit in `present`, which has one for every pair of genes."""
    for i in range(len(links)):
        pair = pair_index(links[i, 0], links[i, 1])
        present[pair >> 3] |= 1 << (pair & 7)


@kernel
def _sweep(state: RandomState, links: Ints, one_bin: bool, present: Ints, sweeps: int) -> None:
    """Swap the ends of links in place, unless that would make a loop or a link that exists."""
    for _ in range(sweeps):
        for i in range(len(links)):
            j = random_below(state, len(links))
            a, b, c, d = links[i, 0], links[i, 1], links[j, 0], links[j, 1]
            # Within one bin, either end of a link may be the one that is exchanged.
            if one_bin and random_below(state, 2):
                c, d = d, c
            if a == d or c == b:
                continue
            ad, cb = pair_index(a, d), pair_index(c, b)
            if ((present[ad >> 3] >> (ad & 7)) | (present[cb >> 3] >> (cb & 7))) & 1:
                continue
            for pair in (ad, cb, pair_index(a, b), pair_index(c, d)):
                present[pair >> 3] ^= 1 << (pair & 7)
            links[i, 1], links[j, 0], links[j, 1] = d, c, b
