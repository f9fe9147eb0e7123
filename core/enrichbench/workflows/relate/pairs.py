"""Whether two sets overlap, and are connected, more than random sets of similar degrees are."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.model import Bools, Floats, GeneSets, Ints, Network
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.kernels import kernel, random_state, shuffle_front
from enrichbench.workflows.relate.measures import FixedSets

BIN_SIZE = 100
SETS_AT_ONCE = 512
TESTS = ("overlap", "connectivity")


class DegreeSampler:
    """Draws random sets whose genes have about as many links as those of a given set.

    Genes are positions in `degrees`. They are sorted by degree into bins of about `BIN_SIZE`.
    """

    def __init__(self, degrees: Ints, seed: int) -> None:
        # Ties are broken at random, as neighbouring ids are often a family that would fill a bin.
        chance = np.random.default_rng(seed).permutation(len(degrees))
        self._pool, self._seed = np.lexsort((chance, degrees)), seed
        n_bins = max(1, len(degrees) // BIN_SIZE)
        self._starts = np.arange(n_bins + 1) * len(degrees) // n_bins
        self.bins = np.empty(len(degrees), dtype=np.int64)
        self.bins[self._pool] = np.repeat(np.arange(n_bins), np.diff(self._starts))

    def draw(self, genes: Ints, draws: int, stream: int) -> Ints:
        """A row of distinct genes for each draw, with as many from each bin as `genes` has.

        The same `stream` always gives the same draws.
        """
        wanted = np.bincount(self.bins[genes], minlength=len(self._starts) - 1)
        return _draw(self._pool.copy(), self._starts, wanted, draws, self._seed, stream)


@kernel
def _draw(pool: Ints, starts: Ints, wanted: Ints, draws: int, seed: int, stream: int) -> Ints:
    """Each row takes `wanted[i]` genes from bin i, which is `pool[starts[i] : starts[i + 1]]`."""
    state = random_state(seed, stream)
    lists = np.empty((draws, wanted.sum()), dtype=np.int64)
    for row in range(draws):
        filled = 0
        for index in range(len(wanted)):
            shuffle_front(state, pool[starts[index] : starts[index + 1]], wanted[index])
            for k in range(wanted[index]):
                lists[row, filled + k] = pool[starts[index] + k]
            filled += wanted[index]
    return lists


def pair_tests(
    sets: GeneSets,
    network: Network,
    diseases: Bools,
    draws: int,
    seed: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> pd.DataFrame:
    """A row for each pair of sets with a disease in it; `a` < `b` are positions in `sets`.

    Each set in turn is replaced by random ones while the other stays. The two p-values are combined
    by Fisher's method, and each test is adjusted over all the pairs.
    """
    adjacency = _adjacency(sets, network)
    members = sets.placed(np.arange(len(sets.genes)), adjacency.shape[0])
    sampler = DegreeSampler(np.diff(adjacency.indptr)[: len(sets.genes)], seed)
    genes_of = np.split(members.indices, members.indptr[1:-1])
    shape = len(TESTS), len(sets), len(sets)
    # For each test, replaced set and fixed set: the real value, and how many draws reach it.
    observed, as_large = np.zeros(shape), np.zeros(shape, dtype=np.int32)
    needed = diseases[:, None] | diseases
    total, done = int(needed.sum()), 0
    # All the sets of a group need the same partners: every set for a disease, else the diseases.
    for group in np.flatnonzero(diseases), np.flatnonzero(~diseases):
        for start in range(0, len(group), SETS_AT_ONCE):
            part = group[start : start + SETS_AT_ONCE]
            fixed = FixedSets(members[part], adjacency)
            for sampled in np.flatnonzero(needed[part[0]]).tolist():
                own = genes_of[sampled]
                # The real set comes first and counts as a draw, so no p-value is zero.
                lists = np.vstack([own, sampler.draw(own, draws, sampled)])
                for test, values in enumerate(fixed.measure(lists)):
                    observed[test, sampled, part] = values[0]
                    as_large[test, sampled, part] = np.sum(values >= values[0], axis=0)
                done += len(part)
                progress(done, total)
    a, b = np.nonzero(np.triu(needed, 1))
    p = fisher_combined(as_large[:, a, b] / (draws + 1), as_large[:, b, a] / (draws + 1))
    table = pd.DataFrame({"a": a, "b": b, "jaccard": observed[0, a, b]})
    table["connectivity"] = observed[1, a, b].astype(np.int64)
    for test, name in enumerate(TESTS):
        table[f"p_{name}"], table[f"q_{name}"] = p[test], benjamini_hochberg(p[test])
    return table


def fisher_combined(p: Floats, other: Floats) -> Floats:
    """Fisher's combination of two p-values: the chi-squared tail on four degrees of freedom."""
    return p * other * (1 - np.log(p * other))


def _adjacency(sets: GeneSets, network: Network) -> sparse.csr_array:
    """The network's adjacency over the sets' genes, in their order, and then its other genes."""
    genes = pd.Index(pd.unique(np.concatenate([sets.genes, network.genes])), dtype=object)
    places = genes.get_indexer(pd.Index(network.genes, dtype=object))
    return Network(genes.to_numpy(), places[network.links]).adjacency()
