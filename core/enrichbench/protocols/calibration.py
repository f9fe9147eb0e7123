"""The cases that calibrate a method on one dataset. None depends on which samples are cases."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from enrichbench.model import Case, Dataset, Knowledge, Labels, Matrix
from enrichbench.protocols.base import CaseId, Protocol, SameValues, Source
from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import GeneLabels, Observed
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.stats.resampling import draw_labellings, draw_splits

GENE_SHUFFLES = 20
# Shuffles stop at this many p-values: to show a rate, and to choose among methods by it.
SHOWN_P_VALUES, COMPARED_P_VALUES = 1000, 20_000
SHOWN_LABELLINGS = 10
# With fewer than four samples a group, every relabelling resembles the true one.
FEWEST_SPLITS = 32
PLANTINGS = 36
# Strong shifts are common in real studies, and cost rank-based scores their calibrated power:
# labellings that only resemble the true one then put the set on top too.
EFFECTS = (2.0, 4.0, 8.0)
# With more of the sets changed at once, competitive methods would have nothing to compare with.
SETS_PER_PLANTING = 4
CANDIDATES_PER_PLANTING = 4
PLANTINGS_PER_LABELLING = 4
MOST_OVERLAP = 0.25
SPIKED_LABELLINGS, MOST_SPIKED_LABELLINGS = 99, 420


class Spiked(NamedTuple):
    """A matrix in which the sets `sets[i]` differ between the groups of `labels[i]`."""

    matrix: Matrix
    sets: list[list[int]]
    labels: Labels


@dataclass(frozen=True, eq=False)
class Relabelled(SameValues):
    """Up to `count` different splits of the samples, within blocks; all, if there are no more."""

    name = "relabelled"
    count: int

    def labellings(self, source: Source) -> Labels:
        return source.once(self._draw)

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return source.case(seed, labels=self.labellings(source)[replicate])

    def _draw(self, source: Source) -> Labels:
        return draw_splits(source.matrix.design, self.count, source.seed(self.name))


@dataclass(frozen=True, eq=False)
class RelabelledSpikeIn(SameValues):
    """Power after calibration. A planted shift also shows under labellings that resemble its own,
    and so widens the set's null; calibrating against the plain data would miss that cost.

    Up to `most` of `spike_in`'s plantings go into one matrix, so that one null serves them all.
    Several share a labelling, as sets change together in a real study. The first replicates are
    those labellings, and the rest that `null`. Each `copy` takes other plantings.
    """

    name = "relabelled-spike-in"
    spike_in: SpikeIn
    null: Relabelled
    most: int
    copy: int

    def spiked(self, source: Source) -> Spiked:
        return source.once(self._plant)

    def labellings(self, source: Source) -> Labels:
        return np.vstack([self.spiked(source).labels, self.null.labellings(source)])

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        labels = self.labellings(source)[replicate]
        return replace(source.case(seed, labels=labels), data=self.spiked(source).matrix)

    def _plant(self, source: Source) -> Spiked:
        data, seed = source.matrix, source.seed(self.name, self.copy)
        values, taken = data.values.copy(), np.zeros(len(data.values), dtype=bool)
        labels = draw_labellings(data.design, self.most, seed)
        chosen: list[int] = []
        candidates = CANDIDATES_PER_PLANTING * self.most
        for replicate in range(self.copy * candidates, (self.copy + 1) * candidates):
            planting = self.spike_in.planting(source, replicate)
            if planting.gene_set in chosen or taken[planting.rows].mean() > MOST_OVERLAP:
                continue
            shifted = planting.shifted(
                source, labels[len(chosen) // PLANTINGS_PER_LABELLING], seed + replicate
            )
            free = ~taken[planting.rows]
            values[planting.rows[free]], taken[planting.rows] = shifted[free], True
            chosen.append(planting.gene_set)
            if len(chosen) == self.most:
                break
        sets = [
            chosen[start : start + PLANTINGS_PER_LABELLING]
            for start in range(0, len(chosen), PLANTINGS_PER_LABELLING)
        ]
        return Spiked(replace(data, values=values), sets, labels[: len(sets)])


class NullCases:
    """A dataset's cases: as observed, with gene ids shuffled, as decoys, relabelled, and spiked.

    There are up to `count` relabellings. If that is 0, there are only enough cases to show a
    method's error rates, and relabelled ones only if `relabel`. Without samples, gene ids are all
    that can be shuffled.
    """

    def __init__(
        self, source: Source, knowledge: Knowledge, count: int, relabel: bool = True
    ) -> None:
        self.source, self.sets, self.count = source, knowledge.sets, count
        self.observed, self.shuffled, self.decoys = Observed(), GeneLabels(), Decoys()
        self.relabelled = Relabelled(count or SHOWN_LABELLINGS)
        self.spiked: list[RelabelledSpikeIn] = []
        shuffles = min(GENE_SHUFFLES, math.ceil(SHOWN_P_VALUES / len(self.sets)))
        counts: dict[Protocol, int] = (
            {self.observed: 1, self.shuffled: GENE_SHUFFLES} if count else {}
        )
        if not isinstance(source.dataset, Dataset):
            compared = min(GENE_SHUFFLES, math.ceil(COMPARED_P_VALUES / len(self.sets)))
            counts = {self.shuffled: compared if count else shuffles}
        else:
            counts[self.decoys], design = shuffles, source.dataset.design
            if count and design.two_groups and not source.matrix.has_gaps:
                self.spiked = _spiked_copies(source, knowledge, min(count, SPIKED_LABELLINGS))
            if count or (relabel and design.n_splits >= FEWEST_SPLITS):
                relabelling: list[Relabelled | RelabelledSpikeIn] = [self.relabelled, *self.spiked]
                counts |= {each: len(each.labellings(source)) for each in relabelling}
        self.cases = [CaseId(protocol, i) for protocol, n in counts.items() for i in range(n)]


def _spiked_copies(source: Source, knowledge: Knowledge, count: int) -> list[RelabelledSpikeIn]:
    """Enough spiked copies of the matrix to hold PLANTINGS; each changes only a few of the sets."""
    spike_in = SpikeIn(knowledge.sets, EFFECTS)
    null = Relabelled(count)
    each = min(PLANTINGS, math.ceil(len(knowledge.sets) / SETS_PER_PLANTING))
    affordable = MOST_SPIKED_LABELLINGS // len(null.labellings(source))
    copies = min(math.ceil(PLANTINGS / each), affordable)
    return [RelabelledSpikeIn(spike_in, null, each, copy) for copy in range(copies)]
