"""A method in its calibrated form, as in `fisher[calibrate=199]`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from enrichbench.base.digests import derive_seed
from enrichbench.base.errors import Skip
from enrichbench.base.memo import Memo
from enrichbench.model import Case, CaseOutcome, GeneMap, GivenStatistics, PValueTable, Status
from enrichbench.model.arrays import group_positions
from enrichbench.needs.inputs import Inputs
from enrichbench.registry.contestants import MethodConfig
from enrichbench.stats.calibration import NullFailed, among, by_strength, calibrate, sampling_floor
from enrichbench.stats.resampling import draw_splits

SLICE_CASES = 256
Run = Callable[[Iterable[Inputs]], PValueTable]


def run_calibrated(run: Run, batch: Iterable[Inputs], contestant: MethodConfig) -> PValueTable:
    """Judge each case among other labellings of its matrix, or without samples other gene ids."""
    outcomes: list[CaseOutcome] = []
    versions: dict[str, str] = {}
    for inputs in batch:
        if inputs.given and not contestant.method.calibrated:
            raise Skip("calibration needs the samples; give the expression matrix")
        seed = derive_seed(inputs.cases[0].shared_seed, "calibration")
        # No other contestant asks for these labellings' gene statistics, so they are not shared.
        private, done = replace(inputs, shared=Memo()), dict[int, CaseOutcome]()
        for group in group_positions([_null_key(case) for case in inputs.cases]):
            own = [inputs.cases[index] for index in group]
            cases = [*own, *_null_cases(own[0], contestant.calibrate, seed)]
            starts = range(0, len(cases), SLICE_CASES)
            table = run(replace(private, cases=cases[i : i + SLICE_CASES]) for i in starts)
            versions |= table.versions
            judged = table.outcomes
            if contestant.saturates:
                judged = _by_strength(judged, cases, len(own), inputs.sets.of(group[0]).members)
            null = judged[len(own) :]
            spent = np.nansum([each.cpu_seconds for each in null]) / len(own)
            for index, case, raw, ranked in zip(group, own, table.outcomes, judged, strict=False):
                found = _calibrated(raw, ranked, case, null, cases[len(own) :], inputs)
                done[index] = replace(found, cpu_seconds=raw.cpu_seconds + spent)
        outcomes += [done[index] for index in range(len(done))]
    return PValueTable(outcomes, versions)


def _null_key(case: Case) -> object:
    if isinstance(case.data, GivenStatistics):
        return np.sort(case.gene_map.positions).tobytes()
    return case.gene_map, case.design.resampling_key


def _null_cases(case: Case, count: int, seed: int) -> list[Case]:
    if isinstance(case.data, GivenStatistics):
        rng, measured = np.random.default_rng(seed), np.sort(case.gene_map.positions)
        maps = (GeneMap(case.gene_map.vocabulary, rng.permutation(measured)) for _ in range(count))
        changed = [replace(case, gene_map=each) for each in maps]
    else:
        changed = [replace(case, relabelling=x) for x in draw_splits(case.design, count, seed)]
    return [replace(each, seed=derive_seed(seed, number)) for number, each in enumerate(changed)]


def _by_strength(
    outcomes: Sequence[CaseOutcome], cases: list[Case], own: int, members: sparse.csr_array
) -> list[CaseOutcome]:
    labels = np.array([case.labels for case in cases])
    # A product's last bits depend on its shape, and a case must not on its batch.
    parts = [*(slice(i, i + 1) for i in range(own)), slice(own, None)]
    return [
        x for at in parts for x in by_strength(outcomes[at], cases[0].matrix, labels[at], members)
    ]


def _calibrated(
    raw: CaseOutcome,
    ranked: CaseOutcome,
    case: Case,
    null: Sequence[CaseOutcome],
    null_cases: list[Case],
    inputs: Inputs,
) -> CaseOutcome:
    if raw.status is not Status.OK:
        return raw
    floor = sampling_floor(inputs.settings)
    try:
        if inputs.given:
            return replace(raw, p=among(ranked, null, floor).p[0])
        splits = np.array([each.labels for each in null_cases])
        return replace(raw, p=calibrate(ranked, null, splits, case.design, floor).p[0])
    except NullFailed as failure:
        return replace(failure.outcome, message=f"under permuted labels: {failure.outcome.message}")
