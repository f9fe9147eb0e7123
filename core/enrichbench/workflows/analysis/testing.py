"""Running the methods of an analysis on each contrast and collection."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.execute import Engine, Results, Work
from enrichbench.evaluators.assessment import NOT_ASKED, Assessment
from enrichbench.io.contrast_data import ContrastData
from enrichbench.model import CaseOutcome, Dataset, Floats, GeneSets, Knowledge, Status
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import MethodConfig
from enrichbench.workflows.analysis.answers import Answer, Answers
from enrichbench.workflows.analysis.checks import check_and_calibrate, check_error_rates
from enrichbench.workflows.analysis.choosing import ChosenMethods
from enrichbench.workflows.analysis.reading import AnalysisInput

AS_OBSERVED = [CaseId(Observed(), 0)]


class Tested(NamedTuple):
    """The methods that ran, their answers, and for each collection their stored p-values."""

    configs: Sequence[MethodConfig]
    answers: list[Answers]
    results: dict[str, list[Results]]


class Observation(NamedTuple):
    """One method on the data as they are. `source` is the form of the data that it got."""

    config: MethodConfig
    source: Source
    outcome: CaseOutcome
    results: Results


def run_methods(engine: Engine, read: AnalysisInput, chosen: ChosenMethods, seed: int) -> Tested:
    """Test every collection on every contrast, and check the methods on the same data.

    A contrast is finished before the next begins, so that its gene statistics are fitted once.
    """
    configs = chosen.configs
    answers = []
    stored: dict[str, dict[MethodConfig, Results]] = {name: {} for name in read.knowledge}
    for contrast in read.questions:
        data = _ContrastSources(contrast, seed)
        # The contrasts of one model have the same residuals, so samples are shuffled only for the
        # first of them.
        is_first_of_model = _first_with_same_values(contrast, read.questions) is contrast
        for collection, knowledge in read.knowledge.items():
            if chosen.are_alternatives and len(configs) > 1:
                observations = [_first_that_suits(engine, configs, data, knowledge, read.notices)]
                configs = [observations[0].config]
            else:
                observations = _observe(engine, configs, data, knowledge)
            assessed = _assess(engine, observations, knowledge, chosen, is_first_of_model)
            by_method = []
            for config, source, outcome, results in observations:
                retest = partial(_retest, engine, config, source, knowledge)
                trusted = chosen.trusted.get(config.label, "")
                by_method.append(Answer(config, outcome, assessed[config], retest, trusted))
                earlier = stored[collection].get(config, results)
                cases = earlier.cases | results.cases
                stored[collection][config] = replace(results, configs=[config], cases=cases)
            answers.append(Answers(contrast, collection, by_method))
    return Tested(configs, answers, {name: list(own.values()) for name, own in stored.items()})


class _ContrastSources:
    """A contrast's data as each method gets them: whole, or without genes that have gaps."""

    def __init__(self, contrast: ContrastData, seed: int) -> None:
        self._contrast = contrast
        self._whole = Source(contrast.dataset, seed)
        self._complete: Source | None = None

    def for_method(self, config: MethodConfig) -> Source:
        data = self._contrast.dataset
        methods = [each.method for each in config.everyone]
        needs_complete = any("expression" in each.needs and not each.gaps for each in methods)
        if not (needs_complete and isinstance(data, Dataset) and data.matrix.has_gaps):
            return self._whole
        if self._complete is None:
            self._complete = Source(self._complete_genes(data), self._whole.run_seed)
        return self._complete

    def _complete_genes(self, data: Dataset) -> Dataset:
        kept = ~np.isnan(data.values).any(axis=1)
        if 2 * kept.sum() < len(kept):
            raise EnrichbenchError(
                f"{np.sum(~kept):,} of {len(kept):,} genes have missing values, and a chosen "
                "method needs complete ones; impute the values, or leave --methods at its default"
            )
        text = f"methods that need complete genes got {kept.sum():,} of the {len(kept):,}"
        self._contrast.log.notice(self._contrast.label, text)
        return replace(data, genes=data.genes[kept], values=data.values[kept])


def _first_with_same_values(
    contrast: ContrastData, contrasts: Sequence[ContrastData]
) -> ContrastData:
    values = getattr(contrast.dataset, "values", None)
    return next(each for each in contrasts if getattr(each.dataset, "values", None) is values)


def _observe(
    engine: Engine, configs: Sequence[MethodConfig], data: _ContrastSources, knowledge: Knowledge
) -> list[Observation]:
    """Run the methods on the data as they are. Those that get the same genes share their fit."""
    by_source: dict[Source, list[MethodConfig]] = {}
    for config in configs:
        by_source.setdefault(data.for_method(config), []).append(config)
    works = [Work(own, {source: AS_OBSERVED}, knowledge) for source, own in by_source.items()]
    results = dict(zip(by_source, engine.run_together(works), strict=True))
    observations = []
    for config in configs:
        source = data.for_method(config)
        (outcome,) = results[source].table(config, source).outcomes
        observations.append(Observation(config, source, outcome, results[source]))
    return observations


def _first_that_suits(
    engine: Engine,
    configs: Sequence[MethodConfig],
    data: _ContrastSources,
    knowledge: Knowledge,
    notices: list[str],
) -> Observation:
    """Try the methods in turn until one does not decline the data."""
    config, *others = configs
    (observation,) = _observe(engine, [config], data, knowledge)
    if observation.outcome.status is not Status.SKIPPED or not others:
        return observation
    why = observation.outcome.message
    notices.append(f"{others[0].label} is used in place of {config.label}: {why}.")
    return _first_that_suits(engine, others, data, knowledge, notices)


def _assess(
    engine: Engine,
    observations: Sequence[Observation],
    knowledge: Knowledge,
    chosen: ChosenMethods,
    shuffle_samples: bool,
) -> dict[MethodConfig, Assessment]:
    assessed = {}
    to_calibrate: dict[tuple[Source, int], dict[MethodConfig, CaseOutcome]] = {}
    for config, source, outcome, _ in observations:
        if np.isnan(outcome.p).all():
            assessed[config] = Assessment(outcome.message or "no set tested")
        elif labellings := chosen.labellings(config):
            to_calibrate.setdefault((source, labellings), {})[config] = outcome
        elif chosen.calibrate is None:
            assessed[config] = check_error_rates(engine, config, source, knowledge, shuffle_samples)
        else:
            assessed[config] = Assessment("" if config.label in chosen.trusted else NOT_ASKED)
    for (source, labellings), observed in to_calibrate.items():
        assessed |= check_and_calibrate(
            engine, observed, source, knowledge, labellings, chosen.quick_settings
        )
    return assessed


def _retest(
    engine: Engine, config: MethodConfig, source: Source, knowledge: Knowledge, sets: GeneSets
) -> Floats:
    results = engine.run([config], {source: AS_OBSERVED}, replace(knowledge, sets=sets))
    return results.table(config, source).p[0]
