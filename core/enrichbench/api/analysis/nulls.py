"""What the methods do on null and spiked copies of one dataset."""

from dataclasses import dataclass

import numpy as np

from enrichbench.model import Floats, Knowledge, PValueTable
from enrichbench.protocols.base import CaseId, Protocol, Source, Trial
from enrichbench.protocols.labels import GeneLabels, Observed
from enrichbench.protocols.relabelled import Relabelled, RelabelledSpikeIn
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.stats.calibration import Calibration, count_splits, same_split

ALPHA = 0.05
GENE_SHUFFLES = 20
SPIKED_LABELLINGS = 99
PLANTINGS = 36
# Strong shifts are common in real studies, and cost rank-based scores their calibrated power:
# labellings that only resemble the true one then put the set on top too.
EFFECTS = (2.0, 4.0, 8.0)
# With more of the sets changed at once, competitive methods would have nothing to compare with.
SETS_PER_PLANTING = 4
MOST_SPIKED_LABELLINGS = 420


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


class Nulls:
    """The cases behind an `Assessment`, with `count` null labellings if there are samples."""

    def __init__(self, source: Source, knowledge: Knowledge, count: int) -> None:
        self.source, data = source, source.dataset
        self._observed, self._shuffled = Observed(), GeneLabels()
        cases = [CaseId(self._observed, 0)]
        cases += [CaseId(self._shuffled, replicate) for replicate in range(GENE_SHUFFLES)]
        if not data.given:
            self._null = Relabelled(count)
            self._copies = _spiked_copies(source, knowledge, min(count, SPIKED_LABELLINGS))
            relabelling: list[Relabelled | RelabelledSpikeIn] = [self._null, *self._copies]
            for protocol in relabelling:
                cases += [CaseId(protocol, i) for i in range(len(protocol.labellings(source)))]
        self.trial = Trial(source, cases)

    @property
    def splits(self) -> int:
        return count_splits(self.source.dataset.groups, self.source.dataset.blocks)

    @property
    def others(self) -> list[int]:
        """The null labellings that are not the observed split."""
        data = self.source.dataset
        same = same_split(self._null.labellings(self.source), data.groups, data.blocks)
        return np.flatnonzero(~same).tolist()

    def assess(self, table: PValueTable, floor: float) -> Assessment:
        """From a method's outcomes on `trial`, and its `sampling_floor`."""
        observed, shuffled = self._part(table, self._observed), self._part(table, self._shuffled)
        gene_rate = false_positive_rate(shuffled.p)
        if self.source.dataset.given:
            reason = "there are no samples whose labels could be permuted"
            return Assessment(reason, fpr_gene_labels=gene_rate)
        null = self._part(table, self._null)
        # Leaving out the labellings that fail could leave out just the extreme ones.
        for outcome in (*observed.outcomes, *null.outcomes):
            if not outcome.status.final:
                reason = f"{outcome.status} under permuted labels: {outcome.message}"
                return Assessment(reason, fpr_gene_labels=gene_rate)

        among = PValueTable([*observed.outcomes, *(null.outcomes[i] for i in self.others)])
        calibration = Calibration(among.p, among.statistic, floor)
        p = np.maximum(calibration.p[0], 1 / self.splits)
        plain = Calibration(null.p, null.statistic, floor)
        planted = np.concatenate([self._planted_p(table, copy, plain) for copy in self._copies])
        tests = max(np.sum(~np.isnan(null.p), axis=1).max(), 1)
        by_p, by_q = np.maximum([planted, planted * tests], 1 / self.splits) < ALPHA
        return Assessment(
            p_permutation=calibration.exact[0],
            p_calibrated=p,
            q_calibrated=np.maximum(calibration.q(0), p),
            fpr_gene_labels=gene_rate,
            fpr_sample_labels=false_positive_rate(null.p),
            power=float(by_p.mean()),
            power_q=float(by_q.mean()),
            planted=len(planted),
            found=by_p + by_q.astype(float),
        )

    def _planted_p(self, table: PValueTable, copy: RelabelledSpikeIn, plain: Calibration) -> Floats:
        """Each planted set's calibrated p-value; 1 where it is untested."""
        spiked, part = copy.spiked(self.source), self._part(table, copy)
        null, blocks = copy.null.labellings(self.source), self.source.dataset.blocks
        p, statistic = part.p, part.statistic
        found: list[float] = []
        for case, (sets, labels) in enumerate(zip(spiked.sets, spiked.labels, strict=True)):
            others = len(spiked.sets) + np.flatnonzero(~same_split(null, labels, blocks))
            cells = np.ix_([case, *others], sets)
            found.extend(plain.outsider_p(p[cells], statistic[cells]))
        return np.nan_to_num(found, nan=1)

    def _part(self, table: PValueTable, protocol: Protocol) -> PValueTable:
        pairs = zip(self.trial.cases, table.outcomes, strict=True)
        return PValueTable([outcome for case, outcome in pairs if case.protocol is protocol])


def _spiked_copies(source: Source, knowledge: Knowledge, count: int) -> list[RelabelledSpikeIn]:
    """One for a large collection. A small one takes several to hold enough plantings."""
    spike_in = SpikeIn(knowledge.sets, next(iter(knowledge.networks.values()), None), EFFECTS)
    null = Relabelled(count)
    each = min(PLANTINGS, -(-len(knowledge.sets) // SETS_PER_PLANTING))
    affordable = MOST_SPIKED_LABELLINGS // len(null.labellings(source))
    copies = min(-(-PLANTINGS // each), affordable)
    return [RelabelledSpikeIn(spike_in, null, each, copy) for copy in range(copies)]


def false_positive_rate(p: Floats) -> float:
    tested = p[~np.isnan(p)]
    return float(np.mean(tested < ALPHA)) if len(tested) else np.nan
