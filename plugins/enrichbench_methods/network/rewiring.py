"""How often random networks link each pair of genes.

Genes are binned by the rounded logarithm of their degree, so that the random networks keep each
gene's degree and roughly the degrees of its neighbours.
"""

import numpy as np

from enrichbench.model import Floats, Ints, Network
from enrichbench.registry import Skip, prepared
from enrichbench.stats.kernels import kernel
from enrichbench.stats.rewiring import n_pairs, pair_index, random_networks

MAX_BYTES = 500_000_000


def degree_bins(network: Network) -> Ints:
    return np.rint(np.log(network.degrees)).astype(np.int64)


@prepared
def pair_counts(network: Network, count: int, seed: int) -> Ints:
    """How many random networks link each pair of genes, as a packed lower triangle."""
    kind = np.min_scalar_type(count)
    if n_pairs(network) * kind.itemsize > MAX_BYTES:
        raise Skip(
            f"{len(network.genes):,} genes have too many pairs to count; use a network of at most "
            "31,000 genes, or 22,000 with more than 255 random networks"
        )
    counts = np.zeros(n_pairs(network), dtype=kind)
    for links in random_networks(network, degree_bins(network), count, seed):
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


@kernel
def _tally(links: Ints, counts: Ints) -> None:
    for i in range(len(links)):
        counts[pair_index(links[i, 0], links[i, 1])] += 1
