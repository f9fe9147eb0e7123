"""What the network methods share: lists and sets as genes of the network, and their links."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Floats, GeneSets, Ints, Network, Sets
from enrichbench.registry import prepared

SETS_AT_ONCE = 384


class Crosstalk:
    """Each case's list and each whole set, cut to the network. Unmeasured genes stay."""

    def __init__(self, de: Bools, sets: Sets, network: Network) -> None:
        self.members = sets.whole.over(network.genes)
        self.sizes: Ints = np.diff(self.members.indptr)
        self.lists: list[Ints] = [np.flatnonzero(row) for row in sets.by_id(de, network.genes)]
        self.list_sizes: Ints = np.array([[len(listed)] for listed in self.lists])
        self._adjacency = adjacency(network)

    @property
    def untested(self) -> dict[str, Bools]:
        return {
            "none of its genes is in the network": self.sizes == 0,
            "it holds the whole network, so there is nothing to compare it with": (
                self.sizes == self.members.shape[1]
            ),
        }

    def degree_sums(self) -> tuple[Floats, Floats]:
        """The summed degrees of the lists, as a column, and of the sets, as a row."""
        degrees = np.diff(self._adjacency.indptr).astype(float)
        return np.array([[degrees[listed].sum()] for listed in self.lists]), self.members @ degrees

    def links(self) -> Floats:
        """Links between list and set, each counted once; cases by sets."""
        counts = []
        for listed in self.lists:
            rows = self._adjacency[listed]
            counts.append(self.count_once(listed, rows.sum(axis=0), rows[:, listed]))
        return np.array(counts)

    def count_once(self, listed: Ints, reached: Floats, among: sparse.csr_array | Ints) -> Floats:
        """Links of a list to each set, from those to each gene and those `among` its own genes.

        A link inside the overlap is met from both of its ends, so one of the two is taken off.
        """
        overlap = self.members[:, listed]
        return self.members @ reached - ((overlap @ among) * overlap).sum(axis=1) / 2


@prepared
def adjacency(network: Network) -> sparse.csr_array:
    return network.adjacency()


def set_slices(sets: GeneSets) -> Iterator[slice]:
    """Runs of sets that are few enough for a dense genes-by-sets table."""
    for start in range(0, len(sets), SETS_AT_ONCE):
        yield slice(start, start + SETS_AT_ONCE)
