"""Cases: which matrix, under which sample labels and which gene ids."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from enrichbench.base.errors import Skip
from enrichbench.model.arrays import Ids, Ints, inverted
from enrichbench.model.dataset import GivenStatistics, Matrix
from enrichbench.model.design import Design, Labels

GeneStatistic = Literal["moderated", "trend", "trend-for-counts", "welch"]


@dataclass(frozen=True, eq=False)
class GeneMap:
    """The gene id of each matrix row, as positions in a vocabulary that many maps share."""

    vocabulary: pd.Index
    positions: Ints

    @classmethod
    def of(cls, genes: Ids) -> "GeneMap":
        return cls(pd.Index(genes, dtype=object), np.arange(len(genes)))

    @property
    def ids(self) -> Ids:
        return self.vocabulary.to_numpy()[self.positions]

    def rows_of(self, genes: Ids) -> Ints:
        """The row of each of `genes`, or -1 for an unmeasured one."""
        return self._rows[self.vocabulary.get_indexer(pd.Index(genes, dtype=object))]

    @cached_property
    def _rows(self) -> Ints:
        # The spare last element answers for genes outside the vocabulary, which index as -1.
        return inverted(self.positions, len(self.vocabulary) + 1)


@dataclass(frozen=True, eq=False)
class Case:
    """One question put to a method. It says nothing of the truth or the protocol.

    `shared_seed` drives what the cases of a matrix share, such as their permutations.
    `relabelling` takes the place of the matrix's own labels.
    """

    data: Matrix | GivenStatistics
    gene_map: GeneMap
    seed: int
    shared_seed: int
    relabelling: Labels | None = None

    @property
    def matrix(self) -> Matrix:
        if isinstance(self.data, GivenStatistics):
            raise Skip("it needs the samples; give the expression matrix and its sample sheet")
        return self.data

    @property
    def design(self) -> Design:
        measured = self.matrix.design
        return measured if self.relabelling is None else measured.relabelled(self.relabelling)

    @property
    def labels(self) -> Labels:
        return self.design.tested
