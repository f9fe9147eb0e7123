"""Checking methods on the user's own data: their error rates, calibration and power."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from enrichbench.engine.execute import Engine, Results, Work
from enrichbench.model import ALPHA, CaseOutcome, Dataset, Floats, Knowledge
from enrichbench.protocols.base import CaseId, Protocol, Source
from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.registry.contestants import MethodConfig
from enrichbench.runtimes.calibrated import CalibratedOutcome
from enrichbench.workflows.analysis.assessment import NO_SAMPLES, Assessment
from enrichbench.workflows.analysis.planting import PlantedCopy, planted_copies

MOST_GENE_SHUFFLES = 20
# Gene ids are shuffled until there are this many p-values: few are enough to show an error rate,
# and more are needed to choose among methods by it.
P_VALUES_TO_SHOW, P_VALUES_TO_COMPARE = 1000, 20_000
SAMPLE_SHUFFLES = 10
# With fewer than four samples a group, every relabelling resembles the true one.
FEWEST_SPLITS = 32
# The labellings that calibrate each planted copy, and all of them together.
LABELLINGS_PER_COPY, LABELLINGS_FOR_POWER = 99, 420
# A dataset's strata are kept for the protocol that made them, so all collections use this one.
DECOYS = Decoys()
MEASURED_BY = {
    GeneLabels.name: "fpr_gene_labels",
    Decoys.name: "fpr_decoys",
    SampleLabels.name: "fpr_sample_labels",
}


class Share(NamedTuple):
    """A collection's `place` among the `total` collections that are checked as one."""

    place: int
    total: int

    def of(self, protocol: Protocol, usual: int) -> list[CaseId]:
        """Its part of the `usual` number of cases. No other collection gets the same ones."""
        own = math.ceil(usual / self.total)
        return [CaseId(protocol, self.place * own + number) for number in range(own)]


def few_null_cases(
    source: Source, knowledge: Knowledge, shuffle_samples: bool, share: Share
) -> list[CaseId]:
    """Just enough cases to show the error rates of a method that needs no calibration."""
    shuffles = _gene_shuffles(knowledge, P_VALUES_TO_SHOW)
    if not isinstance(source.dataset, Dataset):
        return share.of(GeneLabels(), shuffles)
    cases = share.of(DECOYS, shuffles)
    if shuffle_samples and source.dataset.design.n_splits >= FEWEST_SPLITS:
        cases += share.of(SampleLabels(), SAMPLE_SHUFFLES)
    return cases


def check_and_calibrate(
    engine: Engine,
    observed: Mapping[MethodConfig, CaseOutcome],
    source: Source,
    knowledge: Knowledge,
    labellings: int,
    quick_settings: Mapping[str, Any],
) -> dict[MethodConfig, Assessment]:
    """Each method's error rates, its calibrated p-values, and its power after calibration.

    Parameters
    ----------
    observed
        Each method's outcome on the data as they are.
    labellings
        The number of permuted labellings that calibrate a method.
    quick_settings
        Settings that make the hundreds of further runs cheaper.
    """
    quick = {config: config.with_defaults(quick_settings) for config in observed}
    # A score, or a method such as `fisher[calibrate=199]`, has been calibrated already. Its error
    # rates are not measured, as each shuffle of the genes would need a calibration of its own.
    raw = [config for config in observed if not config.calibrate]
    data = source.dataset
    if not isinstance(data, Dataset):
        cases = _cases(GeneLabels(), _gene_shuffles(knowledge, P_VALUES_TO_COMPARE))
        shuffled = engine.run([quick[config] for config in raw], {source: cases}, knowledge)
        return dict.fromkeys(observed, Assessment()) | {
            config: replace(error_rates([shuffled], quick[config], source), reason=NO_SAMPLES)
            for config in raw
        }

    per_copy = min(labellings, LABELLINGS_PER_COPY)
    copies = []
    if data.design.two_groups and not data.matrix.has_gaps:
        affordable = LABELLINGS_FOR_POWER // min(per_copy, data.design.n_splits)
        copies = planted_copies(source, knowledge.sets, affordable)
    to_calibrate = {config: replace(quick[config], calibrate=labellings) for config in raw}
    for_power = {config: replace(quick[config], calibrate=per_copy) for config in observed}
    nulls = _cases(GeneLabels(), MOST_GENE_SHUFFLES)
    nulls += _cases(DECOYS, _gene_shuffles(knowledge, P_VALUES_TO_SHOW))
    calibrated, planted, shuffled = engine.run_together(
        [
            Work(list(to_calibrate.values()), {source: _cases(Observed(), 1)}, knowledge),
            Work(list(for_power.values()), {x.source: x.cases for x in copies}, knowledge),
            Work([quick[config] for config in raw], {source: nulls}, knowledge),
        ]
    )

    assessed = {}
    for config, outcome in observed.items():
        assessment = Assessment()
        if config in raw:
            (outcome,) = calibrated.table(to_calibrate[config], source).outcomes
            assessment = error_rates([shuffled], quick[config], source)
        if not isinstance(outcome, CalibratedOutcome):
            assessed[config] = replace(assessment, reason=f"{outcome.status}: {outcome.message}")
            continue
        assessment = replace(
            assessment,
            p_permutation=outcome.p_exact,
            p_calibrated=outcome.p,
            q_calibrated=outcome.q,
            splits_used=outcome.null_size,
            fpr_sample_labels=outcome.null_rate if config in raw else np.nan,
        )
        if copies:
            assessment = _with_power(assessment, planted, for_power[config], copies)
        assessed[config] = assessment
    return assessed


def _cases(protocol: Protocol, count: int) -> list[CaseId]:
    return [CaseId(protocol, replicate) for replicate in range(count)]


def _gene_shuffles(knowledge: Knowledge, p_values: int) -> int:
    return min(MOST_GENE_SHUFFLES, math.ceil(p_values / len(knowledge.sets)))


def error_rates(runs: Sequence[Results], config: MethodConfig, source: Source) -> Assessment:
    """The false positive rate on each kind of null case, over all the p-values of these runs."""
    p_values: dict[str, list[Floats]] = {}
    for results in runs:
        table = results.table(config, source)
        for case, outcome in zip(results.cases[source], table.outcomes, strict=True):
            if case.protocol.role == "null":
                p_values.setdefault(MEASURED_BY[case.protocol.name], []).append(outcome.p)
    rates: dict[str, Any] = {
        name: _significant_share(np.concatenate(own)) for name, own in p_values.items()
    }
    return Assessment(**rates)


def _significant_share(p: Floats) -> float:
    tested = p[~np.isnan(p)]
    return float(np.mean(tested < ALPHA)) if len(tested) else np.nan


def _with_power(
    assessment: Assessment, results: Results, config: MethodConfig, copies: Sequence[PlantedCopy]
) -> Assessment:
    """Add how many planted sets the calibrated method finds. One that it fails on is missed.

    A planted shift also shows under labellings that resemble its own, which widens the set's
    null. Each copy is therefore calibrated among its own permutations, as real data are.
    """
    by_p: list[bool] = []
    by_q: list[bool] = []
    for copy in copies:
        outcomes = results.table(config, copy.source).outcomes
        for outcome, sets in zip(outcomes, copy.sets, strict=True):
            q = outcome.q if isinstance(outcome, CalibratedOutcome) else np.ones_like(outcome.p)
            by_p.extend(outcome.p[sets] < ALPHA)
            by_q.extend(q[sets] < ALPHA)
    return replace(
        assessment,
        power=float(np.mean(by_p)),
        power_q=float(np.mean(by_q)),
        planted=len(by_p),
        found=np.sum([by_p, by_q], axis=0, dtype=float),
    )
