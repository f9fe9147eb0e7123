"""Random networks that keep each gene's degree, and roughly the degrees of its neighbours.

Genes are binned by the rounded logarithm of their degree, and links are classed by the bins of
their two ends. Two links of one class, a-b and c-d, may become a-d and c-b. So every gene keeps
exactly its number of neighbours in each bin.

containers/binox/rewiring.hpp makes the same draws in the same order; change the two together.
"""

from collections.abc import Iterator

import numpy as np

from enrichbench.model import Floats, Ints, Network
from enrichbench.registry import Skip, prepared
from enrichbench.stats._kernels.compiled import RandomState, kernel, random_below, random_state

# In a sweep, every link proposes one swap.
FIRST_SWEEPS = 10
SWEEPS_BETWEEN = 2
MAX_BYTES = 500_000_000


def random_networks(network: Network, count: int, seed: int) -> Iterator[Ints]:
    """The links of `count` networks. Each overwrites the one before it."""
    bins = np.rint(np.log(network.degrees)).astype(np.int64)
    links = network.links.astype(np.int32)
    falling = bins[links[:, 0]] > bins[links[:, 1]]
    links[falling] = links[falling, ::-1]
    classes = bins[links[:, 0]] * (bins.max() + 1) + bins[links[:, 1]]
    order = np.argsort(classes, kind="stable")
    links = links[order]
    groups = np.split(links, np.flatnonzero(np.diff(classes[order])) + 1)
    present = np.zeros(_pairs(network) // 8 + 1, dtype=np.uint8)
    _mark(links, present)
    state = random_state(seed, 0)
    for index in range(count):
        for group in groups:
            one_bin = bool(bins[group[0, 0]] == bins[group[0, 1]])
            _sweep(state, group, one_bin, present, SWEEPS_BETWEEN if index else FIRST_SWEEPS)
        yield links


@prepared
def pair_counts(network: Network, count: int, seed: int) -> Ints:
    """How many random networks link each pair of genes, as a packed lower triangle."""
    kind = np.min_scalar_type(count)
    if _pairs(network) * kind.itemsize > MAX_BYTES:
        raise Skip(
            f"{len(network.genes):,} genes have too many pairs to count; use a network of at most "
            "31,000 genes, or 22,000 with more than 255 random networks"
        )
    counts = np.zeros(_pairs(network), dtype=kind)
    for links in random_networks(network, count, seed):
        _tally(links, counts)
    return counts


@kernel
def counts_of_list(counts: Ints, listed: Ints, n_genes: int) -> tuple[Floats, Ints]:
    """The pair counts of a sorted list: summed for each gene, and among its own genes."""
    reached = np.zeros(n_genes)
    among = np.zeros((len(listed), len(listed)), dtype=np.uint16)
    earlier = 0
    for gene in range(n_genes):
        row = counts[gene * (gene - 1) // 2 :]
        total = 0
        for i in range(earlier):
            total += row[listed[i]]
        reached[gene] = total
        if earlier < len(listed) and listed[earlier] == gene:
            for other in range(gene):
                reached[other] += row[other]
            for i in range(earlier):
                among[earlier, i] = among[i, earlier] = row[listed[i]]
            earlier += 1
    return reached, among


def _pairs(network: Network) -> int:
    return len(network.genes) * (len(network.genes) - 1) // 2


@kernel
def _pair(a: int, b: int) -> int:
    high = np.int64(max(a, b))
    return int(high * (high - 1) // 2 + min(a, b))


@kernel
def _mark(links: Ints, present: Ints) -> None:
    for i in range(len(links)):
        pair = _pair(links[i, 0], links[i, 1])
        present[pair >> 3] |= 1 << (pair & 7)


@kernel
def _tally(links: Ints, counts: Ints) -> None:
    for i in range(len(links)):
        counts[_pair(links[i, 0], links[i, 1])] += 1


@kernel
def _sweep(state: RandomState, links: Ints, one_bin: bool, present: Ints, sweeps: int) -> None:
    for _ in range(sweeps):
        for i in range(len(links)):
            j = random_below(state, len(links))
            a, b, c, d = links[i, 0], links[i, 1], links[j, 0], links[j, 1]
            # Within one bin, either end of a link may be the one that is exchanged.
            if one_bin and random_below(state, 2):
                c, d = d, c
            if a == d or c == b:
                continue
            ad, cb = _pair(a, d), _pair(c, b)
            if ((present[ad >> 3] >> (ad & 7)) | (present[cb >> 3] >> (cb & 7))) & 1:
                continue
            for pair in (ad, cb, _pair(a, b), _pair(c, d)):
                present[pair >> 3] ^= 1 << (pair & 7)
            links[i, 1], links[j, 0], links[j, 1] = d, c, b
