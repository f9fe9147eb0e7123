"""What methods may know beside the data: gene sets, networks and pathway topology."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.base.digests import digest
from enrichbench.model.arrays import Bools, Floats, Ids, Ints, as_ids, inverted
from enrichbench.model.topology import Topology


@dataclass(frozen=True, eq=False)
class GeneSets:
    """Whole gene sets, sorted by name. `membership` is sets by `genes`, which are sorted by id.

    `weights`, if the sets have any, holds each member's signed weight in the order of `membership`.
    """

    names: Ids
    titles: Ids
    genes: Ids
    membership: sparse.csr_array
    weights: Floats | None = None

    @classmethod
    def of(
        cls,
        members: Mapping[str, Iterable[str]],
        titles: Mapping[str, str] | None = None,
        weights: Mapping[str, Iterable[float]] | None = None,
    ) -> "GeneSets":
        """Build the sets from each set's gene ids, by its name.

        `titles` and `weights` go by name too. A set's weights are in the order of its members, and
        a gene that is listed twice gets the mean of its weights.
        """
        names = sorted(members)
        listed = [list(members[name]) for name in names]
        places, genes = pd.factorize(as_ids(chain.from_iterable(listed)))
        flat_weights = None
        if weights:
            flat_weights = np.array([x for name in names for x in weights[name]], float)
        own_titles = as_ids((titles or {}).get(name, "") for name in names)
        starts = np.cumsum([0, *map(len, listed)])
        return cls.numbered(as_ids(names), own_titles, genes, starts, places, flat_weights)

    @classmethod
    def numbered(
        cls, names: Ids, titles: Ids, genes: Ids, starts: Ints, places: Ints, weights: Floats | None
    ) -> "GeneSets":
        """Sets from indices: set i has the `genes` at `places[starts[i] : starts[i + 1]]`.

        A gene whose id is '' is left out. `weights`, if any, are in the order of `places`.
        """
        parts, shape = (np.ones(len(places), bool), places, starts), (len(names), len(genes))
        return cls(names, titles, genes, sparse.csr_array(parts, shape), weights).renamed(genes)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def sizes(self) -> Ints:
        """The number of each set's genes, whether or not they were measured."""
        return np.diff(self.membership.indptr)

    def as_dict(self) -> dict[str, list[str]]:
        """Each set's gene ids, by its name."""
        members = np.split(self.genes[self.membership.indices], self.membership.indptr[1:-1])
        return {name: genes.tolist() for name, genes in zip(self.names, members, strict=True)}

    def select(self, keep: Bools) -> "GeneSets":
        """The sets for which `keep` is true, without the genes that none of them holds."""
        weights = None if self.weights is None else self.weights[np.repeat(keep, self.sizes)]
        rows = self.membership[np.flatnonzero(keep)]
        used = np.bincount(rows.indices, minlength=len(self.genes)) > 0
        membership = _membership(rows.indptr, (np.cumsum(used) - 1)[rows.indices], used.sum())
        return GeneSets(self.names[keep], self.titles[keep], self.genes[used], membership, weights)

    def renamed(self, genes: Ids) -> "GeneSets":
        """The sets with a new id for each of `self.genes`, in its order.

        A gene whose new id is '' is left out. Genes that get the same id become one member, with
        the mean of their weights.
        """
        used = np.diff(self._by_gene.indptr) > 0
        kept = as_ids(sorted(dict.fromkeys(filter(None, genes[used]))))
        codes = pd.Index(kept, dtype=object).get_indexer(pd.Index(genes, dtype=object))
        moved, weights = self.placed(codes, len(kept)), None
        # Each entry then counts the genes that were merged into it.
        moved.sum_duplicates()
        if self.weights is not None:
            summed = self.placed(codes, len(kept), weighted=True)
            summed.sum_duplicates()
            weights = summed.data / moved.data
        membership = _membership(moved.indptr, moved.indices, len(kept))
        return GeneSets(self.names, self.titles, kept, membership, weights)

    def over(self, genes: Ids | pd.Index, weighted: bool = False) -> sparse.csr_array:
        """Membership as sets by `genes`; members that are not among them are left out."""
        return self.placed(self.columns_among(genes), len(genes), weighted)

    def columns_among(self, genes: Ids | pd.Index) -> Ints:
        """For each gene of the sets, its position in `genes`, which are distinct, or -1.

        An index keeps its hash table, so it is the quicker form of genes that many collections use.
        """
        if isinstance(genes, pd.Index):
            return genes.get_indexer(self._index)
        places = self._index.get_indexer(pd.Index(genes, dtype=object))
        return inverted(places, len(self.genes))

    def placed(self, columns: Ints, width: int, weighted: bool = False) -> sparse.csr_array:
        """Membership with gene i moved to `columns[i]`, or left out where that is negative."""
        kept = np.flatnonzero(columns >= 0)
        # This orders the kept genes by their new column. Packing column and gene into one integer
        # and sorting those is much faster than a stable argsort.
        order = np.sort(columns[kept].astype(np.int64) << 32 | kept) & (2**32 - 1)
        by_gene = self._weights_by_gene if weighted and self.weights is not None else self._by_gene
        moved = by_gene[:, order]
        # A new column holds the entries of all the genes that were moved to it, which may be none.
        genes_before = np.cumsum(np.bincount(columns[kept] + 1, minlength=width + 1))
        parts = moved.data, moved.indices, moved.indptr[genes_before]
        # Transposing sorts every row in linear time.
        rows = sparse.csc_array(parts, shape=(len(self), width)).tocsr()
        rows.data = rows.data.astype(float)
        return rows

    @cached_property
    def _by_gene(self) -> sparse.csc_array:
        return self._transposed(np.ones(self.membership.nnz, dtype=bool))

    @cached_property
    def _weights_by_gene(self) -> sparse.csc_array:
        return self._transposed(self.weights)

    def _transposed(self, values: Floats | Bools | None) -> sparse.csc_array:
        places = (x.astype(np.int32) for x in (self.membership.indices, self.membership.indptr))
        return sparse.csr_array((values, *places), shape=self.membership.shape).tocsc()

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.genes, dtype=object)

    @cached_property
    def digest(self) -> str:
        parts = self.names, self.genes, self.membership.indptr, self.membership.indices
        return digest(*parts) if self.weights is None else digest(*parts, self.weights)


def _membership(starts: Ints, genes: Ints, width: int) -> sparse.csr_array:
    parts = np.ones(len(genes)), genes.astype(np.int64, copy=False), starts.astype(np.int64)
    return sparse.csr_array(parts, shape=(len(starts) - 1, width))


@dataclass(frozen=True, eq=False)
class Network:
    """A simple undirected graph. A row of `links` has two indices into `genes`, lower first."""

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
        """The number of each gene's neighbours."""
        return np.bincount(self.links.ravel(), minlength=len(self.genes))

    def adjacency(self) -> sparse.csr_array:
        """The symmetric genes-by-genes matrix, with 1 for each link."""
        a, b = self.links.T
        half = sparse.csr_array((np.ones(len(a)), (a, b)), shape=(len(self.genes),) * 2)
        return half + half.T

    @cached_property
    def digest(self) -> str:
        return digest(self.genes, self.links)


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The sets under test, and the topology and named networks that a study offers.

    `symbols` turns gene ids into symbols.
    """

    sets: GeneSets
    topology: Topology | None = None
    networks: Mapping[str, Network] = field(default_factory=dict)
    symbols: Callable[[Ids], Ids] | None = None

    @property
    def network(self) -> Network | None:
        """The first network. A method's own knowledge holds no other."""
        return next(iter(self.networks.values()), None)

    def for_sets(self, sets: GeneSets) -> "Knowledge":
        """The same graphs with other sets. A topology that draws none of them is left out."""
        drawn = self.topology and not self.topology.pathways.keys().isdisjoint(sets.names)
        return Knowledge(sets, self.topology if drawn else None, self.networks)
