"""What methods may know beside the data: gene sets, networks and pathway topology."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.base.digests import digest
from enrichbench.model.arrays import Bools, Ids, Ints, as_ids
from enrichbench.model.topology import Topology


@dataclass(frozen=True, eq=False)
class GeneSets:
    """Whole gene sets, sorted by name. `membership` is sets by `genes`, which are sorted by id."""

    names: Ids
    titles: Ids
    genes: Ids
    membership: sparse.csr_array

    @classmethod
    def of(
        cls, members: Mapping[str, Iterable[str]], titles: Mapping[str, str] | None = None
    ) -> "GeneSets":
        names = sorted(members)
        distinct = [sorted(set(members[name])) for name in names]
        codes, genes = pd.factorize(as_ids(g for genes in distinct for g in genes), sort=True)
        starts = np.cumsum([0, *map(len, distinct)])
        membership = sparse.csr_array(
            (np.ones(len(codes)), codes, starts), shape=(len(names), len(genes))
        )
        named = as_ids((titles or {}).get(name, "") for name in names)
        return cls(as_ids(names), named, as_ids(genes), membership)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def sizes(self) -> Ints:
        return np.diff(self.membership.indptr)

    def as_dict(self) -> dict[str, list[str]]:
        members = np.split(self.genes[self.membership.indices], self.membership.indptr[1:-1])
        return {name: genes.tolist() for name, genes in zip(self.names, members, strict=True)}

    def select(self, keep: Bools) -> "GeneSets":
        rows = self.membership[np.flatnonzero(keep)]
        return self._of_rows(self.names[keep], self.titles[keep], self.genes, rows)

    def renamed(self, genes: Ids) -> "GeneSets":
        """With each gene under a new id, or left out where that is ''."""
        return self._of_rows(self.names, self.titles, genes, self.membership)

    @staticmethod
    def _of_rows(names: Ids, titles: Ids, genes: Ids, rows: sparse.csr_array) -> "GeneSets":
        used = (np.bincount(rows.indices, minlength=len(genes)) > 0) & (genes != "")
        codes, kept = pd.factorize(np.where(used, genes, np.array(None)), sort=True)
        moved = GeneSets(names, titles, genes, rows).placed(codes, len(kept))
        moved.sum_duplicates()
        parts = np.ones(moved.nnz), moved.indices.astype(np.int64), moved.indptr.astype(np.int64)
        return GeneSets(names, titles, as_ids(kept), sparse.csr_array(parts, shape=moved.shape))

    def over(self, genes: Ids) -> sparse.csr_array:
        """Membership as sets by `genes`; members that are not among them are left out."""
        return self.placed(pd.Index(genes, dtype=object).get_indexer(self._index), len(genes))

    def placed(self, columns: Ints, width: int) -> sparse.csr_array:
        """Membership with gene i moved to `columns[i]`, or left out where that is negative."""
        moved = columns[self.membership.indices]
        kept = moved >= 0
        starts = np.concatenate([[0], np.cumsum(kept)])[self.membership.indptr]
        matrix = sparse.csr_array(
            (np.ones(starts[-1]), moved[kept].astype(np.int32), starts.astype(np.int32)),
            shape=(len(self), width),
        )
        matrix.sort_indices()
        return matrix

    @property
    def _index(self) -> pd.Index:
        return pd.Index(self.genes, dtype=object)

    @cached_property
    def digest(self) -> str:
        return digest(self.names, self.genes, self.membership.indptr, self.membership.indices)


@dataclass(frozen=True, eq=False)
class Network:
    """A simple undirected graph. `links` has one sorted row of indices into `genes` a link."""

    genes: Ids
    links: Ints

    @classmethod
    def of(cls, a: Iterable[str], b: Iterable[str]) -> "Network":
        """The network of these pairs, without loops or repeats."""
        ends = np.column_stack([as_ids(a), as_ids(b)])
        codes, genes = pd.factorize(ends[ends[:, 0] != ends[:, 1]].ravel(), sort=True)
        pairs = np.sort(codes.reshape(-1, 2), axis=1)
        distinct = np.unique(pairs[:, 0] * len(genes) + pairs[:, 1])
        links = np.column_stack(np.divmod(distinct, max(len(genes), 1)))
        return cls(as_ids(genes), links.astype(np.int32))

    @property
    def degrees(self) -> Ints:
        return np.bincount(self.links.ravel(), minlength=len(self.genes))

    def adjacency(self) -> sparse.csr_array:
        a, b = self.links.T
        half = sparse.csr_array((np.ones(len(a)), (a, b)), shape=(len(self.genes),) * 2)
        return half + half.T

    @cached_property
    def digest(self) -> str:
        return digest(self.genes, self.links)


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The sets under test, and the topology and named networks that a study offers."""

    sets: GeneSets
    topology: Topology | None = None
    networks: Mapping[str, Network] = field(default_factory=dict)

    @property
    def network(self) -> Network | None:
        """The first network, which in a contestant's knowledge is the only one."""
        return next(iter(self.networks.values()), None)

    def for_sets(self, sets: GeneSets) -> "Knowledge":
        """The same graphs with other sets. A topology that draws none of them is left out."""
        drawn = self.topology and not self.topology.pathways.keys().isdisjoint(sets.names)
        return Knowledge(sets, self.topology if drawn else None, self.networks)
