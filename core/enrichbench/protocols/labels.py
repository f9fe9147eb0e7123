"""The dataset as it is, and with its gene or sample labels shuffled."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from enrichbench.base.draws import random_state
from enrichbench.model import Case, Dataset, Design, GeneMap, GivenStatistics, Ids, Labels
from enrichbench.protocols.base import SameValues, Source
from enrichbench.stats.resampling import same_split

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

# More than any run asks for. A large study has more splits than an integer of 64 bits can count.
ENOUGH_SPLITS = 10**9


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
        positions = random_state(seed).permutation(len(vocabulary))[:rows]
        return source.case(seed, gene_map=GeneMap(vocabulary, positions))

    @cached_property
    def _vocabulary(self) -> pd.Index:
        return pd.Index(np.asarray(self.pool), dtype=object)


@dataclass(frozen=True, eq=False)
class SampleLabels(SameValues):
    """False positives when genes stay correlated: groups are permuted, within blocks.

    The real grouping is never drawn: with three samples a group it would be a tenth of the cases.
    In a blinded run no split is drawn twice, as a method could tell that it is not the real one.
    A small dataset may then have fewer cases than the rest.
    """

    name, role, place, by_default = "sample-labels", "null", 2, True
    hypothesis, label = "self-contained", "sample labels shuffled"
    words = "up to {} per dataset with sample labels shuffled (within pairs, if paired)"
    most_cases: int = ENOUGH_SPLITS

    def for_dataset(self, dataset: Dataset, suite: "Suite") -> Self:
        if not suite.blind:
            return self
        return replace(self, most_cases=min(_n_false_splits(dataset.design), ENOUGH_SPLITS))

    def n_cases(self, replicates: int) -> int:
        return min(replicates, self.most_cases)

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        if source.blind:
            return source.case(seed, labels=source.once(_DistinctSplits)[replicate])
        return source.case(seed, labels=next(false_labellings(source.matrix.design, seed)))


def false_labellings(design: Design, seed: int) -> Iterator[Labels]:
    """Random labellings, none of which splits the samples as the design does, if any can."""
    for attempt in itertools.count():
        rng, labels = random_state(seed + attempt), design.tested.copy()
        for samples, own in design.exchangeable():
            labels[samples] = rng.permutation(own)
        if not same_split(labels[None], design)[0] or design.n_splits == 1:
            yield labels


def _n_false_splits(design: Design) -> int:
    return max(1, design.n_splits - 1)


class _DistinctSplits:
    """A dataset's false splits in a random order, drawn only as far as they are asked for."""

    def __init__(self, source: Source) -> None:
        self._design = source.matrix.design
        self._draws = false_labellings(self._design, source.seed("splits"))
        self._splits: dict[bytes, Labels] = {}

    def __getitem__(self, replicate: int) -> Labels:
        index = replicate % _n_false_splits(self._design)
        while len(self._splits) <= index:
            labels = next(self._draws)
            # A labelling and its mirror image are one split.
            mirrored = self._design.balanced and labels[0]
            self._splits.setdefault((~labels if mirrored else labels).tobytes(), labels)
        return next(itertools.islice(self._splits.values(), index, None))
