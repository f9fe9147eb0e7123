"""Overlap and connectivity between any list of genes and some fixed sets."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel

Bits = NDArray[np.uint64]
Counts = NDArray[np.int32]


class FixedSets:
    """Sets that many random gene lists are measured against, prepared so that each is quick.

    `members` is sets by the genes of the network's `adjacency` matrix.
    """

    def __init__(self, members: sparse.csr_array, adjacency: sparse.csr_array) -> None:
        self._graph = adjacency.indptr.astype(np.int64), adjacency.indices.astype(np.int64)
        self._sizes = np.diff(members.indptr)
        # Both are genes by sets: whether the gene is a member, and its links to members.
        self._inside = np.ascontiguousarray(members.T.toarray(), dtype=np.int32)
        self._links = np.ascontiguousarray(adjacency @ self._inside, dtype=np.int32)
        # For each set, a bit for every gene that is outside it and linked to it, in 64-bit words.
        is_neighbour = ((self._links > 0) & (self._inside == 0)).T
        padded = np.pad(is_neighbour, [(0, 0), (0, -is_neighbour.shape[1] % 64)])
        packed = np.packbits(padded, axis=1, bitorder="little")
        self._around = np.ascontiguousarray(packed).view(np.uint64)

    def measure(self, lists: Ints) -> tuple[Floats, Ints]:
        """The Jaccard index and the connectivity of each list with each set.

        `lists` has a row of gene positions for each list. Both results are lists by sets.

        Connectivity is the links between the two, each counted once, plus the genes that are in
        neither and have a link to both.
        """
        genes = np.ascontiguousarray(lists, dtype=np.int64)
        shared, connectivity = _count(genes, *self._graph, self._inside, self._links, self._around)
        return shared / (lists.shape[1] + self._sizes - shared), connectivity.astype(np.int64)


@kernel
def _bits_set(word: np.uint64) -> int:
    """The number of ones in a word."""
    # The compiler knows this idiom, and emits the CPU's own instruction.
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56)))


@kernel
def _count(
    lists: Ints, starts: Ints, neighbours: Ints, inside: Counts, links: Counts, around: Bits
) -> tuple[Counts, Counts]:
    """The shared genes and the connectivity of each list with each set.

    Gene g's neighbours are `neighbours[starts[g] : starts[g + 1]]`. The last three arguments are
    described in `FixedSets`.
    """
    n_sets, n_words = around.shape
    shared = np.zeros((len(lists), n_sets), dtype=np.int32)
    connectivity = np.zeros((len(lists), n_sets), dtype=np.int32)
    # The last list that had each gene, which saves clearing a flag for every list.
    listed_in = np.full(len(inside), -1)
    # A bit for every gene that is outside the list and linked to it.
    reached = np.zeros(n_words, dtype=np.uint64)
    for row in range(len(lists)):
        for gene in lists[row]:
            listed_in[gene] = row
        reached[:] = 0
        for gene in lists[row]:
            for index in range(n_sets):
                shared[row, index] += inside[gene, index]
                connectivity[row, index] += links[gene, index]
            for k in range(starts[gene], starts[gene + 1]):
                other = neighbours[k]
                if listed_in[other] != row:
                    reached[other >> 6] |= np.uint64(1) << np.uint64(other & 63)
                elif other > gene:
                    # A link between two shared genes was counted from both of its ends.
                    for index in range(n_sets):
                        connectivity[row, index] -= inside[gene, index] & inside[other, index]
        for index in range(n_sets):
            common = 0
            for word in range(n_words):
                common += _bits_set(reached[word] & around[index, word])
            connectivity[row, index] += common
    return shared, connectivity
