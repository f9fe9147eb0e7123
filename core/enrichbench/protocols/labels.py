"""The dataset as it is, and with its gene or sample labels shuffled."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from enrichbench.model import Case, Dataset, GeneMap, GivenStatistics, Ids
from enrichbench.protocols.base import SameValues, Source
from enrichbench.stats.resampling import draw_false_labelling

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite


@dataclass(frozen=True, eq=False)
class Observed(SameValues):
    """The dataset as it is, in which the suite's true sets should be found."""

    name, role, place = "observed", "known", 0
    headline = by_default = alone = True
    words = label = "the observed data"

    def datasets(self, suite: "Suite") -> list[Dataset | GivenStatistics]:
        return suite.everything

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        return 1

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return source.case(seed)


@dataclass(frozen=True, eq=False)
class GeneLabels(SameValues):
    """False positives under the competitive null: values stay and ids move.

    Ids are drawn from `pool` if it is large enough, and else shuffled among the measured ones.
    """

    name, role, place, by_default = "gene-labels", "null", 1, True
    hypothesis, label = "competitive", "gene labels shuffled"
    words = "{} per dataset with gene labels shuffled"
    pool: Ids | None = None

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        return cls(suite.gene_pool)

    def datasets(self, suite: "Suite") -> list[Dataset | GivenStatistics]:
        return suite.everything

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        rows = len(source.dataset.genes)
        pooled = self.pool is not None and len(self.pool) >= rows
        vocabulary = self._vocabulary if pooled else source.gene_map.vocabulary
        positions = np.random.default_rng(seed).permutation(len(vocabulary))[:rows]
        return source.case(seed, gene_map=GeneMap(vocabulary, positions))

    @cached_property
    def _vocabulary(self) -> pd.Index:
        return pd.Index(np.asarray(self.pool), dtype=object)


@dataclass(frozen=True, eq=False)
class SampleLabels(SameValues):
    """False positives when genes stay correlated: groups are permuted, within blocks.

    The real grouping is never drawn. With three samples a group it would be a tenth of the cases.
    """

    name, role, place, by_default = "sample-labels", "null", 2, True
    hypothesis, label = "self-contained", "sample labels shuffled"
    words = "{} per dataset with sample labels shuffled (within pairs, if paired)"

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return source.case(seed, labels=draw_false_labelling(source.matrix.design, seed))
