"""A method in its calibrated form, as in `fisher[calibrate=199]`."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from enrichbench.base.digests import derive_seed
from enrichbench.base.errors import Skip
from enrichbench.base.memo import Memo
from enrichbench.model import CaseOutcome, PValueTable, Status
from enrichbench.model.arrays import group_positions
from enrichbench.needs.inputs import Inputs
from enrichbench.stats.calibration import NullFailed, by_strength, calibrate, sampling_floor
from enrichbench.stats.resampling import draw_splits

SLICE_CASES = 256


def run_calibrated(
    run: Callable[[Iterable[Inputs]], PValueTable],
    batch: Iterable[Inputs],
    count: int,
    saturates: bool,
) -> PValueTable:
    """Judge each case among `count` other labellings of its matrix and gene map."""
    outcomes: list[CaseOutcome] = []
    versions: dict[str, str] = {}
    for inputs in batch:
        if inputs.given:
            raise Skip("calibration needs the samples; give the expression matrix")
        seed = derive_seed(inputs.cases[0].shared_seed, "calibration")
        # No other contestant asks for these labellings' gene statistics, so they are not shared.
        private, floor = replace(inputs, shared=Memo()), sampling_floor(inputs.settings)
        done: dict[int, CaseOutcome] = {}
        for group in group_positions([(c.gene_map, c.design.resampling_key) for c in inputs.cases]):
            cases = [inputs.cases[index] for index in group]
            splits = draw_splits(cases[0].design, count, seed)
            cases += [
                replace(cases[0], relabelling=labels, seed=derive_seed(seed, number))
                for number, labels in enumerate(splits)
            ]
            starts = range(0, len(cases), SLICE_CASES)
            table = run(replace(private, cases=cases[i : i + SLICE_CASES]) for i in starts)
            versions |= table.versions
            found = judged = table.outcomes
            if saturates:
                labels = np.array([case.labels for case in cases])
                members = inputs.sets.of(group[0]).members
                # A product's last bits depend on its shape, and a case must not on its batch.
                parts = [*([i] for i in range(len(group))), range(len(group), len(cases))]
                judged = [
                    each
                    for part in map(list, parts)
                    for each in by_strength(
                        [found[i] for i in part], inputs.matrix, labels[part], members
                    )
                ]
            null = judged[len(group) :]
            spent = np.nansum([each.cpu_seconds for each in null]) / len(group)
            for index, case, own, ranked in zip(group, cases, found, judged, strict=False):
                seconds = own.cpu_seconds + spent
                try:
                    if own.status is Status.OK:
                        own = replace(
                            own, p=calibrate(ranked, null, splits, case.design, floor).p[0]
                        )
                except NullFailed as failure:
                    message = f"under permuted labels: {failure.outcome.message}"
                    own = replace(failure.outcome, message=message)
                done[index] = replace(own, cpu_seconds=seconds)
        outcomes += [done[index] for index in range(len(done))]
    return PValueTable(outcomes, versions)
