"""Cases drawn from a setting's mixtures, each on a matrix of its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from enrichbench.base.draws import random_state
from enrichbench.model import Case, Dataset, Design, GeneSets
from enrichbench.model.arrays import as_ids
from enrichbench.protocols.base import CaseId, Cases, Protocol, Source
from enrichbench.stats.mixtures import Scenario, draw

SIMULATED_SET = "simulated"


@dataclass(frozen=True, eq=False)
class Simulation(Protocol):
    """The set's genes, followed by `decoys` independent sets of as many background genes.

    In both groups a decoy is drawn as the controls are. The set is drawn first, so its values
    are the same with and without a background.
    """

    name = "simulation"
    setting: Scenario
    delta: float
    decoys: int = 0

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        setting, rng = self.setting, random_state(seed)
        genes, controls = setting.record.genes, setting.record.controls
        values = np.empty((len(source.dataset.genes), controls + setting.record.cases))
        values[:genes, :controls] = draw(setting.control, rng, controls, self.delta).T
        values[:genes, controls:] = draw(setting.case, rng, setting.record.cases, self.delta).T
        for start in range(genes, len(values), genes):
            values[start : start + genes] = draw(
                setting.control, rng, values.shape[1], self.delta
            ).T
        return source.case(seed, values=values)


def dataset_id(setting: Scenario, delta: float) -> str:
    """What results call the cases of one setting at one shift."""
    return f"{setting.name} delta={delta!r}"


def simulated_cases(
    settings: Sequence[Scenario],
    deltas: Sequence[float],
    replicates: int,
    background: int,
    seed: int,
) -> tuple[Cases, GeneSets]:
    """The cases of each setting and delta, with at least `background` other genes; and the sets.

    All settings share one collection, so a setting with fewer genes measures only part of each set.
    """
    sizes = [setting.record.genes for setting in settings]
    most_decoys, width = math.ceil(background / min(sizes)), max(sizes)
    names = [SIMULATED_SET, *(f"background-{number + 1}" for number in range(most_decoys))]
    members = as_ids(str(number + 1) for number in range(len(names) * width)).reshape(-1, width)
    cases: Cases = {}
    for setting, size in zip(settings, sizes, strict=True):
        decoys = math.ceil(background / size)
        genes = members[: 1 + decoys, :size].ravel()
        groups = np.repeat([False, True], [setting.record.controls, setting.record.cases])
        samples = as_ids(f"s{number + 1}" for number in range(len(groups)))
        no_values = np.empty((len(genes), 0))
        for delta in deltas:
            name = dataset_id(setting, delta)
            # The protocol draws the values, so the dataset needs none.
            outline = Dataset(name, genes, samples, no_values, "log2", Design.unpaired(groups))
            protocol = Simulation(setting, delta, decoys)
            cases[Source(outline, seed)] = [CaseId(protocol, i) for i in range(replicates)]
    return cases, GeneSets.of(dict(zip(names, members, strict=True)))
