"""What a method receives: the cases of one matrix, as arrays with a row for each case.

Arrays run over the rows of the matrix, not over gene ids, because cases that share a matrix may
name its rows differently. `Sets` connects the two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from enrichbench.model.arrays import Bools, Floats, Ids, Ints, group_positions
from enrichbench.model.case import GeneMap
from enrichbench.model.design import Labels
from enrichbench.model.knowledge import GeneSets


@dataclass(frozen=True, eq=False)
class Genes:
    """Log2 fold change (case minus control), t and its two-sided p; each cases by genes."""

    effect: Floats
    t: Floats
    p: Floats


@dataclass(frozen=True, eq=False)
class Permutations:
    """Labellings by samples. If `exhaustive`, every possible labelling is there once."""

    labels: Labels
    exhaustive: bool = False


@dataclass(frozen=True, eq=False)
class Seeds:
    """One seed for each case, and one for work that the cases of a matrix share."""

    cases: Sequence[int]
    shared: int

    def __iter__(self) -> Iterator[int]:
        return iter(self.cases)

    def __len__(self) -> int:
        return len(self.cases)

    def __getitem__(self, case: int) -> int:
        return self.cases[case]


@dataclass(frozen=True, eq=False)
class Collection:
    """The sets under one gene map. `members` is sets by matrix rows; `cases` have this map."""

    members: sparse.csr_array
    gene_map: GeneMap
    cases: list[int]

    @property
    def sizes(self) -> Ints:
        """The number of each set's measured genes."""
        return np.diff(self.members.indptr)

    @property
    def frequency(self) -> Ints:
        """How many sets hold each row."""
        return np.bincount(self.members.indices, minlength=self.members.shape[1])

    def rows(self, index: int) -> Ints:
        """The matrix rows of one set."""
        return self.members.indices[self.members.indptr[index] : self.members.indptr[index + 1]]


class Sets:
    """The gene sets as each case sees them. `whole` has their unmeasured genes too.

    If `weighted`, each member counts with its signed weight, and otherwise with 1.
    """

    def __init__(
        self, whole: GeneSets, gene_maps: Sequence[GeneMap], weighted: bool = False
    ) -> None:
        self.whole = whole
        self.n_cases = len(gene_maps)
        self.n_genes = len(gene_maps[0].positions)
        self.collections: list[Collection] = []
        # The shuffled maps of a dataset share its vocabulary, so one lookup serves them all.
        by_vocabulary = {id(each.vocabulary): each for each in gene_maps}
        positions = {key: each.look_up(whole.genes) for key, each in by_vocabulary.items()}
        for cases in group_positions([id(gene_map) for gene_map in gene_maps]):
            gene_map = gene_maps[cases[0]]
            rows = gene_map.rows_at(positions[id(gene_map.vocabulary)])
            members = whole.placed(rows, self.n_genes, weighted)
            self.collections.append(Collection(members, gene_map, cases))
        self._of_case = {case: each for each in self.collections for case in each.cases}

    def __len__(self) -> int:
        return len(self.whole)

    @property
    def shape(self) -> tuple[int, int]:
        """Cases by sets: the shape of a result."""
        return self.n_cases, len(self)

    @property
    def sizes(self) -> Ints:
        """Measured genes in each set; cases by sets."""
        return np.array([self.of(case).sizes for case in range(self.n_cases)])

    @property
    def used(self) -> Ints:
        """The rows that are in at least one set, in at least one case."""
        return np.flatnonzero(np.sum([each.frequency for each in self.collections], axis=0))

    def of(self, case: int) -> Collection:
        """The sets under one case's gene map."""
        return self._of_case[case]

    def sum(self, values: Floats | Bools) -> Floats:
        """Cases-by-genes values summed over each set; cases by sets."""
        return np.array([self.of(case).members @ row for case, row in enumerate(values)])

    def by_id(self, values: NDArray[Any], genes: Ids, fill: float = 0) -> NDArray[Any]:
        """Cases-by-genes values rearranged to the ids `genes`, with `fill` for unmeasured ones."""
        found = np.full((self.n_cases, len(genes)), fill, dtype=values.dtype)
        for collection in self.collections:
            rows = collection.gene_map.rows_of(genes)
            measured = np.flatnonzero(rows >= 0)
            cases = np.array(collection.cases)
            found[np.ix_(cases, measured)] = values[np.ix_(cases, rows[measured])]
        return found
