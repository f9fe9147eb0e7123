"""Gene ids shuffled among similar genes, which turns every set into a random set like it."""

from dataclasses import dataclass, replace
from math import isqrt
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from enrichbench.base.draws import random_state
from enrichbench.model import Case, Dataset, Floats, GeneMap, Ints
from enrichbench.protocols.base import SameValues, Source, Unsuitable
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.strata import equal_strata, shuffle_within

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

# In a smaller stratum, a decoy would keep too many genes of the real set.
FEWEST_IN_STRATUM = 100
FEWEST_WITH_LENGTH = 0.5


def mean_expression(source: Source) -> Floats:
    """Each gene's mean over all samples, on the log2 scale."""
    return DifferentialExpression(source.matrix).level


@dataclass(frozen=True, eq=False)
class Decoys(SameValues):
    """False positives on sets that are as well expressed as the real ones, and else random.

    Annotated genes are better expressed, and better expressed genes reach larger |t|. A method
    that mistakes this for enrichment passes when any ids are exchanged, and fails here.
    """

    name, role, place, by_default = "decoys", "null", 3, True
    hypothesis, label = "competitive", "decoys of like expression"
    words = "{} per dataset with gene labels shuffled within strata of mean expression"
    most_strata: int = 50

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return source.case(seed, gene_map=self.gene_map(source, seed))

    def gene_map(self, source: Source, seed: int) -> GeneMap:
        """The dataset's ids, each moved to a random row of its stratum."""
        moved = shuffle_within(source.once(self.strata), random_state(seed))
        return GeneMap(source.gene_map.vocabulary, moved)

    def strata(self, source: Source) -> Ints:
        """The number of each gene's stratum."""
        return equal_strata(source.once(mean_expression), self._n_strata(source))

    def _n_strata(self, source: Source) -> int:
        return max(1, min(self.most_strata, len(source.dataset.genes) // FEWEST_IN_STRATUM))


@dataclass(frozen=True, eq=False)
class LengthDecoys(Decoys):
    """Decoys that match in gene length too. Genes of unknown length stay among themselves."""

    name, place, by_default, where_suitable = "length-decoys", 4, False, True
    label = "decoys of like expression and length"
    words = "{} per dataset with gene labels shuffled within strata of mean expression and length"
    most_strata: int = 150
    lengths: Floats | None = None

    def datasets(self, suite: "Suite") -> list[Dataset]:
        known = () if suite.gene_lengths is None else suite.gene_lengths.index
        shares = {data: pd.Index(data.genes).isin(known).mean() for data in suite.datasets}
        if found := [data for data, share in shares.items() if share >= FEWEST_WITH_LENGTH]:
            return found
        raise Unsuitable(
            "length-decoys needs the lengths of most genes: add `gene_lengths` to the suite, or a "
            "column Length to a matrix"
        )

    def for_dataset(self, dataset: Dataset, suite: "Suite") -> Self:
        assert suite.gene_lengths is not None
        return replace(self, lengths=suite.gene_lengths.reindex(dataset.genes).to_numpy(float))

    def strata(self, source: Source) -> Ints:
        assert self.lengths is not None
        # Expression matters more than length, and gets about four times as many levels.
        by_length = max(2, isqrt(self._n_strata(source) // 4))
        levels = equal_strata(source.once(mean_expression), self._n_strata(source) // by_length)
        # Within each level of expression, the last stratum is for genes of unknown length.
        strata = levels * (by_length + 1) + by_length
        for level in range(levels.max() + 1):
            if len(rows := np.flatnonzero((levels == level) & ~np.isnan(self.lengths))):
                strata[rows] = level * (by_length + 1) + equal_strata(self.lengths[rows], by_length)
        return strata
