"""Copies of the user's matrix with shifts planted in some sets, which show a method's power.

The shifts follow random labellings, so nothing here depends on which samples are the cases.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from enrichbench.model import Case, Dataset, GeneSets, Labels
from enrichbench.protocols.base import CaseId, SameValues, Source
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.stats.resampling import draw_labellings

PLANTED_SETS = 36
# In standard errors. Strong shifts are common in real studies, and they cost rank-based methods
# calibrated power, as labellings that only resemble the true one then put the set on top too.
EFFECTS = (2.0, 4.0, 8.0)
# With more of a copy's sets changed, competitive methods would have nothing to compare with.
MOST_PLANTED_SHARE = 0.25
# Several sets follow each labelling, as sets change together in a real study.
SETS_PER_LABELLING = 4
# A set is passed over if more than this share of its chosen genes has been shifted already.
MOST_OVERLAP = 0.25
CANDIDATES_PER_SET = 4


@dataclass(frozen=True, eq=False)
class GivenLabels(SameValues):
    """The dataset under each of some labellings of its samples."""

    name = "given-labels"
    labellings: Labels

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return source.case(seed, labels=self.labellings[replicate])


class PlantedCopy(NamedTuple):
    """A dataset in which the sets at the places `sets[i]` differ between the groups of `cases[i]`.

    The cases share one matrix, so that one set of permutations calibrates them all.
    """

    source: Source
    cases: list[CaseId]
    sets: list[list[int]]


def planted_copies(source: Source, sets: GeneSets, most_copies: int) -> list[PlantedCopy]:
    """Enough copies to hold `PLANTED_SETS` changed sets between them, or else `most_copies`."""
    per_copy = min(PLANTED_SETS, math.ceil(len(sets) * MOST_PLANTED_SHARE))
    copies = min(math.ceil(PLANTED_SETS / per_copy), most_copies)
    spike_in = SpikeIn(sets, EFFECTS)
    return [_planted_copy(source, spike_in, per_copy, number) for number in range(copies)]


def _planted_copy(source: Source, spike_in: SpikeIn, n_sets: int, number: int) -> PlantedCopy:
    data = source.dataset
    assert isinstance(data, Dataset)
    seed = source.seed("planted copy", number)
    labellings = draw_labellings(data.design, n_sets, seed)
    values = data.values.copy()
    is_shifted = np.zeros(len(values), dtype=bool)
    chosen: list[int] = []
    candidates = CANDIDATES_PER_SET * n_sets
    for replicate in range(number * candidates, (number + 1) * candidates):
        planting = spike_in.planting(source, replicate)
        if planting.gene_set in chosen or is_shifted[planting.rows].mean() > MOST_OVERLAP:
            continue
        labels = labellings[len(chosen) // SETS_PER_LABELLING]
        shifted = planting.shifted(source, labels, seed + replicate)
        free = ~is_shifted[planting.rows]
        values[planting.rows[free]] = shifted[free]
        is_shifted[planting.rows] = True
        chosen.append(planting.gene_set)
        if len(chosen) == n_sets:
            break
    starts = range(0, len(chosen), SETS_PER_LABELLING)
    sets = [chosen[start : start + SETS_PER_LABELLING] for start in starts]
    protocol = GivenLabels(labellings[: len(sets)])
    copy = replace(data, id=f"{data.id}, planted copy {number + 1}", values=values)
    cases = [CaseId(protocol, replicate) for replicate in range(len(sets))]
    return PlantedCopy(Source(copy, source.run_seed), cases, sets)
