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
        """The map in which row i is `genes[i]`."""
        return cls(pd.Index(genes, dtype=object), np.arange(len(genes)))

    @property
    def ids(self) -> Ids:
        """The gene id of each row."""
        return self.vocabulary.to_numpy()[self.positions]

    def rows_of(self, genes: Ids) -> Ints:
        """The row of each of `genes`, or -1 for an unmeasured one."""
        return self.rows_at(self.look_up(genes))

    def look_up(self, genes: Ids) -> Ints:
        """The position of each of `genes` in the vocabulary, or -1. This is the slow step."""
        return self.vocabulary.get_indexer(pd.Index(genes, dtype=object))

    def rows_at(self, positions: Ints) -> Ints:
        """The row of the gene at each position in the vocabulary, or -1 for an unmeasured one."""
        return self._rows[positions]

    @cached_property
    def _rows(self) -> Ints:
        # A gene outside the vocabulary is looked up at -1, so a spare last element holds -1 for it.
        return inverted(self.positions, len(self.vocabulary) + 1)


@dataclass(frozen=True, eq=False)
class Case:
    """One comparison for a method to test. It reveals neither the truth nor the protocol.

    Attributes
    ----------
    data
        The expression matrix, or gene statistics that were made elsewhere.
    gene_map
        The gene id of each of its rows.
    seed
        The seed of this case's own random draws.
    shared_seed
        The seed of what the cases of one matrix share, such as their permutations.
    relabelling
        Sample labels that replace the matrix's own, if any.
    """

    data: Matrix | GivenStatistics
    gene_map: GeneMap
    seed: int
    shared_seed: int
    relabelling: Labels | None = None

    @property
    def matrix(self) -> Matrix:
        """The matrix. A method that reads it is skipped on a case without samples."""
        if isinstance(self.data, GivenStatistics):
            raise Skip("it needs the samples; give the expression matrix and its sample sheet")
        return self.data

    @property
    def design(self) -> Design:
        """The matrix's design, under this case's labels."""
        measured = self.matrix.design
        return measured if self.relabelling is None else measured.relabelled(self.relabelling)

    @property
    def labels(self) -> Labels:
        return self.design.tested
