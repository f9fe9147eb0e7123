"""The cases that calibrate a method on one dataset. None depends on who is a case."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from enrichbench.base.digests import digest
from enrichbench.base.memo import Memo
from enrichbench.model import Bools, Case, Matrix
from enrichbench.protocols.base import Protocol, Source, method_seed
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.stats.calibration import draw_splits
from enrichbench.stats.permutations import draw_labellings

CANDIDATES_PER_PLANTING = 4
MOST_OVERLAP = 0.25
TOGETHER = 4


class Spiked(NamedTuple):
    """A matrix in which the sets `sets[i]` differ between the groups of `labels[i]`."""

    matrix: Matrix
    sets: list[list[int]]
    labels: Bools


_splits: Memo[Bools] = Memo(size=4)
_spiked: Memo[Spiked] = Memo(size=1)


@dataclass(frozen=True, eq=False)
class Relabelled(Protocol):
    """Up to `count` different splits of the samples, within blocks; all, if there are no more."""

    name = "relabelled"
    count: int

    def labellings(self, source: Source) -> Bools:
        data, seed = source.dataset, source.seed(self.name)
        return _splits.get(
            (source.digest, self.count),
            lambda: draw_splits(data.groups, data.blocks, self.count, seed),
        )

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        labels = self.labellings(source)[replicate]
        return Case(source.matrix, labels, source.gene_map, method_seed(seed))


@dataclass(frozen=True, eq=False)
class RelabelledSpikeIn(Protocol):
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
        return _spiked.get((source.digest, self.digest), lambda: self._plant(source))

    def labellings(self, source: Source) -> Bools:
        return np.vstack([self.spiked(source).labels, self.null.labellings(source)])

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        labels = self.labellings(source)[replicate]
        return Case(self.spiked(source).matrix, labels, source.gene_map, method_seed(seed))

    def _plant(self, source: Source) -> Spiked:
        data, seed = source.dataset, source.seed(self.name, self.copy)
        values, taken = data.values.copy(), np.zeros(len(data.values), dtype=bool)
        labels = draw_labellings(data.groups, data.blocks, self.most, seed)
        chosen: list[int] = []
        candidates = CANDIDATES_PER_PLANTING * self.most
        for replicate in range(self.copy * candidates, (self.copy + 1) * candidates):
            planting = self.spike_in.planting(source, replicate)
            if planting.gene_set in chosen or taken[planting.rows].mean() > MOST_OVERLAP:
                continue
            shifted = planting.shifted(source, labels[len(chosen) // TOGETHER], seed + replicate)
            free = ~taken[planting.rows]
            values[planting.rows[free]], taken[planting.rows] = shifted[free], True
            chosen.append(planting.gene_set)
            if len(chosen) == self.most:
                break
        matrix = replace(source.matrix, key=digest(values, source.digest), values=values)
        sets = [chosen[start : start + TOGETHER] for start in range(0, len(chosen), TOGETHER)]
        return Spiked(matrix, sets, labels[: len(sets)])
