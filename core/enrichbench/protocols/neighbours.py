"""A shift planted beside a set, which only a method that uses the network can find."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy import sparse

from enrichbench.model import Dataset, Floats, Ints, Network
from enrichbench.protocols.base import Source, Unsuitable
from enrichbench.protocols.spike_in import SpikeIn

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite


@dataclass(frozen=True, eq=False)
class Neighbours(SpikeIn):
    """As `SpikeIn`, in genes outside the set that the suite's first network links to it."""

    name, place, label = "neighbours", 6, "a shift planted in network neighbours"
    headline, by_default, where_suitable = False, False, True
    words = "{} per dataset with a shift planted in the network neighbours of one gene set"
    planted_in = "neighbours"
    network: Network | None = None

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        return cls(suite.knowledge.sets, network=suite.knowledge.network)

    def datasets(self, suite: "Suite") -> list[Dataset]:
        if self.network and (found := list(filter(self._has_neighbours, suite.datasets))):
            return found
        raise Unsuitable("neighbours needs a network that links the sets to other measured genes")

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        return asked or math.ceil(super().replicates(None, suite) / 2)

    def genes_to_shift(
        self, source: Source, chosen: int, count: int, rng: np.random.RandomState
    ) -> Ints:
        """Up to `count` measured genes outside the set, drawn in proportion to their links."""
        rows = source.once(self._rows)
        links = self._links(chosen, rows)
        if not links.any():
            return rows[:0]
        size = min(count, int(np.count_nonzero(links)))
        return rng.choice(rows, size, replace=False, p=links / links.sum())

    def _has_neighbours(self, dataset: Dataset) -> bool:
        rows = self._rows(Source(dataset, 0))
        return any(self._links(chosen, rows).any() for chosen in range(len(self.sets)))

    def _rows(self, source: Source) -> Ints:
        """The matrix row of each gene of the network, or -1."""
        assert self.network is not None
        return source.gene_map.rows_of(self.network.genes)

    def _links(self, chosen: int, rows: Ints) -> Floats:
        """Each network gene's links to the chosen set; 0 for members and unmeasured genes."""
        members, adjacency = self._graph
        inside = members[[chosen]].toarray()[0]
        return np.where((inside == 0) & (rows >= 0), adjacency @ inside, 0)

    @cached_property
    def _graph(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        assert self.network is not None
        return self.sets.over(self.network.genes), self.network.adjacency()
