"""The dataset as it is, and with its gene or sample labels shuffled."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from enrichbench.model import Case, GeneMap, Ids
from enrichbench.protocols.base import Protocol, Source, method_seed
from enrichbench.stats.permutations import draw_labellings

if TYPE_CHECKING:
    from enrichbench.data.suite import Suite


@dataclass(frozen=True, eq=False)
class Observed(Protocol):
    """Are the true pathways found?"""

    name, place = "observed", 0
    words = "the observed data"

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        return 1

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return Case(source.matrix, source.dataset.groups, source.gene_map, method_seed(seed))


@dataclass(frozen=True, eq=False)
class GeneLabels(Protocol):
    """False positives under the competitive null: values stay and ids move.

    Ids are drawn from `pool` if it is large enough, and else shuffled among the measured ones.
    """

    name, place = "gene-labels", 1
    words = "{} per dataset with gene labels shuffled"
    pool: Ids | None = None

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        return cls(suite.gene_pool)

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        rows = len(source.dataset.genes)
        pooled = self.pool is not None and len(self.pool) >= rows
        vocabulary = self._vocabulary if pooled else source.gene_map.vocabulary
        positions = np.random.default_rng(seed).permutation(len(vocabulary))[:rows]
        gene_map = GeneMap(vocabulary, positions)
        return Case(source.matrix, source.dataset.groups, gene_map, method_seed(seed))

    @cached_property
    def _vocabulary(self) -> pd.Index:
        return pd.Index(np.asarray(self.pool), dtype=object)


@dataclass(frozen=True, eq=False)
class SampleLabels(Protocol):
    """False positives when genes stay correlated: groups are permuted, within blocks."""

    name, place = "sample-labels", 2
    words = "{} per dataset with sample labels shuffled (within pairs, if paired)"

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        labels = draw_labellings(source.dataset.groups, source.dataset.blocks, 1, seed)[0]
        return Case(source.matrix, labels, source.gene_map, method_seed(seed))
