"""What the methods do on null and spiked copies of one dataset."""

from dataclasses import dataclass

import numpy as np

from enrichbench.model import ALPHA, Floats, GivenStatistics, PValueTable
from enrichbench.protocols.base import Protocol, Source
from enrichbench.protocols.calibration import NullCases, RelabelledSpikeIn
from enrichbench.stats.calibration import Calibration, NullFailed, calibrate
from enrichbench.stats.resampling import same_split


@dataclass(frozen=True, eq=False)
class Assessment:
    """One method on this dataset. Vectors run over sets, and are None for a `reason`.

    `found` scores each planted set 1 if it has calibrated p < ALPHA, and 2 if q too.
    """

    reason: str = ""
    p_permutation: Floats | None = None
    p_calibrated: Floats | None = None
    q_calibrated: Floats | None = None
    fpr_gene_labels: float = np.nan
    fpr_sample_labels: float = np.nan
    power: float = np.nan
    power_q: float = np.nan
    planted: int = 0
    found: Floats | None = None


def assess(nulls: NullCases, table: PValueTable, floor: float) -> Assessment:
    """Calibrate and score a method, from its outcomes on `nulls.cases` and its `sampling_floor`."""

    def part(protocol: Protocol) -> PValueTable:
        pairs = zip(nulls.cases, table.outcomes, strict=True)
        return PValueTable([outcome for case, outcome in pairs if case.protocol is protocol])

    source, gene_rate = nulls.source, false_positive_rate(part(nulls.shuffled).p)
    if isinstance(source.dataset, GivenStatistics):
        reason = "there are no samples whose labels could be permuted"
        return Assessment(reason, fpr_gene_labels=gene_rate)
    observed, null = part(nulls.observed).outcomes[0], part(nulls.relabelled)
    design, labellings = source.dataset.design, nulls.relabelled.labellings(source)
    try:
        calibration = calibrate(observed, null.outcomes, labellings, design, floor)
    except NullFailed as failure:
        reason = f"{failure.outcome.status} under permuted labels: {failure.outcome.message}"
        return Assessment(reason, fpr_gene_labels=gene_rate)

    plain = Calibration(null.p, null.statistic, floor)
    planted = np.concatenate([_planted_p(source, x, part(x), plain) for x in nulls.spiked])
    tests = max(np.sum(~np.isnan(null.p), axis=1).max(), 1)
    by_p, by_q = np.maximum([planted, planted * tests], 1 / design.n_splits) < ALPHA
    return Assessment(
        p_permutation=calibration.exact[0],
        p_calibrated=calibration.p[0],
        q_calibrated=calibration.q(0),
        fpr_gene_labels=gene_rate,
        fpr_sample_labels=false_positive_rate(null.p),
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


def false_positive_rate(p: Floats) -> float:
    tested = p[~np.isnan(p)]
    return float(np.mean(tested < ALPHA)) if len(tested) else np.nan
