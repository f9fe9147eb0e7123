"""Calibration: a method's result is judged among its own results on permuted data.

This is what `fisher[calibrate=199]` does in `run`, and where the calibrated columns of `analyze`
come from. The arithmetic is in `stats/calibration.py`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from enrichbench.base.digests import derive_seed
from enrichbench.base.errors import Skip
from enrichbench.base.memo import Memo
from enrichbench.model import (
    ALPHA,
    Case,
    CaseOutcome,
    Floats,
    GeneMap,
    GivenStatistics,
    PValueTable,
    Status,
)
from enrichbench.model.arrays import group_positions
from enrichbench.needs.inputs import Inputs
from enrichbench.registry.contestants import MethodConfig
from enrichbench.stats.calibration import NullFailed, among, by_strength, calibrate, sampling_floor
from enrichbench.stats.resampling import draw_splits

CASES_PER_CALL = 256
Run = Callable[[Iterable[Inputs]], PValueTable]
"""Runs a method on a batch, which has one `Inputs` for each call."""


@dataclass(frozen=True, eq=False, kw_only=True)
class CalibratedOutcome(CaseOutcome):
    """An outcome whose `p` is calibrated, with what else the calibration found.

    Attributes
    ----------
    p_exact
        For each set, the share of permutations under which it is at least as extreme.
    q
        The calibrated q-values, which hold however the sets overlap.
    null_size
        The number of permutations, counting the real one. No q-value is below one over it.
    null_rate
        The share of the method's own p-values that were significant under the permutations.
    """

    p_exact: Floats
    q: Floats
    null_size: int
    null_rate: float


def run_calibrated(run: Run, batch: Iterable[Inputs], config: MethodConfig) -> PValueTable:
    """Judge each case among other labellings of its samples or, without samples, of its genes."""
    outcomes: list[CaseOutcome] = []
    versions: dict[str, str] = {}
    for inputs in batch:
        if inputs.given and not config.method.calibrated:
            raise Skip("calibration needs the samples; give the expression matrix")
        # No other method asks for these labellings' gene statistics, so they are not shared.
        private = replace(inputs, shared=Memo())
        by_position: dict[int, CaseOutcome] = {}
        for positions in group_positions([_null_key(case) for case in inputs.cases]):
            group = replace(private, cases=[inputs.cases[index] for index in positions])
            table = _calibrate_group(run, group, config)
            by_position.update(zip(positions, table.outcomes, strict=True))
            versions |= table.versions
        outcomes += [by_position[index] for index in range(len(inputs.cases))]
    return PValueTable(outcomes, versions)


def significant_share(outcomes: Sequence[CaseOutcome]) -> float:
    """The share of the tested sets with p < 0.05. On null cases it is the false positive rate."""
    p = PValueTable(outcomes).p
    tested = p[~np.isnan(p)]
    return float(np.mean(tested < ALPHA)) if len(tested) else np.nan


def _null_key(case: Case) -> object:
    """Cases with equal keys have the same permutations, which are then run only once."""
    if isinstance(case.data, GivenStatistics):
        return np.sort(case.gene_map.positions).tobytes()
    return case.gene_map, case.design.resampling_key


def _calibrate_group(run: Run, inputs: Inputs, config: MethodConfig) -> PValueTable:
    """Calibrate cases that have the same permutations."""
    n_real = len(inputs.cases)
    permuted = _permuted_cases(inputs.cases[0], config.calibrate)
    cases = [*inputs.cases, *permuted]
    starts = range(0, len(cases), CASES_PER_CALL)
    raw = run(replace(inputs, cases=cases[start : start + CASES_PER_CALL]) for start in starts)
    ranked = raw.outcomes
    if config.saturates:
        ranked = _ranked_by_strength(ranked, cases, n_real, inputs.sets.of(0).members)
    null = ranked[n_real:]
    null_rate = significant_share(null)
    null_seconds = np.nansum([each.cpu_seconds for each in null]) / n_real
    floor = sampling_floor(inputs.settings)
    labellings = None if inputs.given else np.array([case.labels for case in permuted])

    def calibrated(index: int) -> CaseOutcome:
        outcome = raw.outcomes[index]
        if outcome.status is not Status.OK:
            return outcome
        try:
            if labellings is None:
                calibration = among(ranked[index], null, floor)
            else:
                calibration = calibrate(ranked[index], null, labellings, cases[index].design, floor)
        except NullFailed as failure:
            message = f"under permuted labels: {failure.outcome.message}"
            return replace(failure.outcome, message=message)
        return CalibratedOutcome(
            Status.OK,
            calibration.p[0],
            outcome.statistic,
            outcome.reasons,
            outcome.cpu_seconds + null_seconds,
            p_exact=calibration.exact[0],
            q=calibration.q(0),
            null_size=len(calibration.exact),
            null_rate=null_rate,
        )

    return PValueTable([calibrated(index) for index in range(n_real)], raw.versions)


def _permuted_cases(case: Case, count: int) -> list[Case]:
    """Up to `count` other splits of the samples. Without samples, the gene ids are shuffled."""
    seed = derive_seed(case.shared_seed, "calibration")
    if isinstance(case.data, GivenStatistics):
        rng, measured = np.random.default_rng(seed), np.sort(case.gene_map.positions)
        maps = (GeneMap(case.gene_map.vocabulary, rng.permutation(measured)) for _ in range(count))
        permuted = [replace(case, gene_map=gene_map) for gene_map in maps]
    else:
        splits = draw_splits(case.design, count, seed)
        permuted = [replace(case, relabelling=labels) for labels in splits]
    return [replace(each, seed=derive_seed(seed, number)) for number, each in enumerate(permuted)]


def _ranked_by_strength(
    outcomes: Sequence[CaseOutcome], cases: list[Case], n_real: int, members: sparse.csr_array
) -> list[CaseOutcome]:
    """The outcomes with a statistic that has no ceiling, to break the ties of one that has."""
    labels = np.array([case.labels for case in cases])
    # The last bits of a matrix product depend on its shape. Each real case is therefore computed
    # alone, so that its result does not depend on its batch.
    parts = [*(slice(index, index + 1) for index in range(n_real)), slice(n_real, None)]
    ranked: list[CaseOutcome] = []
    for part in parts:
        ranked += by_strength(outcomes[part], cases[0].matrix, labels[part], members)
    return ranked
