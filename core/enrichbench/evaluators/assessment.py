"""What the methods do on null and spiked copies of one dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from enrichbench.model import (
    ALPHA,
    CaseOutcome,
    Floats,
    GivenStatistics,
    Labels,
    Matrix,
    PValueTable,
)
from enrichbench.protocols.base import Protocol, Source
from enrichbench.protocols.calibration import NullCases, RelabelledSpikeIn
from enrichbench.registry.contestants import MethodConfig
from enrichbench.stats.calibration import (
    Calibration,
    NullFailed,
    by_strength,
    calibrate,
    sampling_floor,
)
from enrichbench.stats.resampling import same_split

NOT_ASKED = "--calibrate is 0"
NO_SAMPLES = "there are no samples whose labels could be permuted"


@dataclass(frozen=True, eq=False)
class Assessment:
    """One method on this dataset. Vectors run over sets, and are None for a `reason`.

    `found` scores each planted set 1 if it has calibrated p < ALPHA, and 2 if q too.
    `splits_used` is the number of ways to split the samples, the real one included, among which
    the p-values were calibrated; 0 if they were not. No calibrated q-value is below 1 over it.
    """

    reason: str = ""
    p_permutation: Floats | None = None
    p_calibrated: Floats | None = None
    q_calibrated: Floats | None = None
    fpr_gene_labels: float = np.nan
    fpr_sample_labels: float = np.nan
    fpr_decoys: float = np.nan
    power: float = np.nan
    power_q: float = np.nan
    planted: int = 0
    found: Floats | None = None
    splits_used: int = 0


def assess(nulls: NullCases, table: PValueTable, contestant: MethodConfig) -> Assessment:
    """Calibrate and score a method, from its outcomes on `nulls.cases`."""
    source, floor = nulls.source, sampling_floor(contestant.settings)

    def part(protocol: Protocol) -> list[CaseOutcome]:
        pairs = zip(nulls.cases, table.outcomes, strict=True)
        return [outcome for case, outcome in pairs if case.protocol is protocol]

    def judged(protocol: Protocol, matrix: Matrix, labels: Labels) -> PValueTable:
        members = nulls.sets.over(source.dataset.genes)
        own = part(protocol)
        return PValueTable(
            by_strength(own, matrix, labels, members) if contestant.saturates else own
        )

    rates = Assessment(
        fpr_gene_labels=false_positive_rate(part(nulls.shuffled)),
        fpr_decoys=false_positive_rate(part(nulls.decoys)),
    )
    if isinstance(source.dataset, GivenStatistics):
        return replace(rates, reason=NO_SAMPLES if nulls.count else "")
    design, labellings = source.dataset.design, nulls.relabelled.labellings(source)
    if not nulls.count:
        pairs = zip(part(nulls.relabelled), same_split(labellings, design), strict=False)
        return replace(
            rates, fpr_sample_labels=false_positive_rate([x for x, same in pairs if not same])
        )
    (observed,) = judged(nulls.observed, source.matrix, design.tested[None]).outcomes
    null = judged(nulls.relabelled, source.matrix, labellings)
    try:
        calibration = calibrate(observed, null.outcomes, labellings, design, floor)
    except NullFailed as failure:
        reason = f"{failure.outcome.status} under permuted labels: {failure.outcome.message}"
        return replace(rates, reason=reason)
    calibrated = replace(
        rates,
        splits_used=len(calibration.exact),
        p_permutation=calibration.exact[0],
        p_calibrated=calibration.p[0],
        q_calibrated=calibration.q(0),
        fpr_sample_labels=false_positive_rate(null.outcomes),
    )
    if not nulls.spiked:
        return calibrated
    plain = Calibration(null.p, null.statistic, floor)
    spiked = ((x, judged(x, x.spiked(source).matrix, x.labellings(source))) for x in nulls.spiked)
    planted = np.concatenate([_planted_p(source, *each, plain) for each in spiked])
    tests = max(np.sum(~np.isnan(null.p), axis=1).max(), 1)
    by_p, by_q = np.maximum([planted, planted * tests], 1 / design.n_splits) < ALPHA
    return replace(
        calibrated,
        power=float(by_p.mean()),
        power_q=float(by_q.mean()),
        planted=len(planted),
        found=by_p + by_q.astype(float),
    )


def _planted_p(
    source: Source, copy: RelabelledSpikeIn, table: PValueTable, plain: Calibration
) -> Floats:
    """The calibrated p-value of each set that is planted in a copy; 1 where it is untested."""
    spiked, null = copy.spiked(source), copy.null.labellings(source)
    p, statistic = table.p, table.statistic
    found: list[float] = []
    for case, (sets, labels) in enumerate(zip(spiked.sets, spiked.labels, strict=True)):
        same = same_split(null, source.matrix.design.relabelled(labels))
        cells = np.ix_([case, *(len(spiked.sets) + np.flatnonzero(~same))], sets)
        found.extend(plain.outsider_p(p[cells], statistic[cells]))
    return np.nan_to_num(found, nan=1)


def false_positive_rate(outcomes: Sequence[CaseOutcome]) -> float:
    p = PValueTable(outcomes).p
    tested = p[~np.isnan(p)]
    return float(np.mean(tested < ALPHA)) if len(tested) else np.nan
