"""Running the methods of an analysis on each contrast and collection."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.execute import Engine, Results, Work
from enrichbench.io.contrast_data import ContrastData
from enrichbench.model import CaseOutcome, Dataset, Knowledge
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import MethodConfig
from enrichbench.workflows.analysis.answers import Answer, Answers
from enrichbench.workflows.analysis.assessment import NOT_ASKED, Assessment
from enrichbench.workflows.analysis.checks import (
    Share,
    check_and_calibrate,
    error_rates,
    few_null_cases,
)
from enrichbench.workflows.analysis.choosing import ChosenMethods
from enrichbench.workflows.analysis.reading import AnalysisInput


@dataclass(frozen=True, eq=False)
class AsObserved(Observed):
    """The data as they are. The case may share a call, and so a fit, with its decoys."""

    alone = False


AS_OBSERVED = [CaseId(AsObserved(), 0)]
# More collections than this share the null cases out, and get one error rate for all their sets.
# Checking each of 60 small ones by itself takes several times as long as testing them.
MOST_CHECKED_APART = 8


class Tested(NamedTuple):
    """The methods' answers, and for each collection their stored p-values."""

    answers: list[Answers]
    results: dict[str, list[Results]]


class Observation(NamedTuple):
    """One method on the data as they are. `source` is the form of the data that it got."""

    config: MethodConfig
    source: Source
    outcome: CaseOutcome
    results: Results


def run_methods(engine: Engine, read: AnalysisInput, chosen: ChosenMethods, seed: int) -> Tested:
    """Test every collection on every contrast, and check the methods on the same data."""
    answers = []
    stored: dict[str, dict[MethodConfig, Results]] = {name: {} for name in read.knowledge}
    as_one = len(read.knowledge) > MOST_CHECKED_APART
    for contrast in read.contrasts:
        data = _ContrastSources(contrast, seed)
        # The contrasts of one model have the same residuals, so samples are shuffled only for the
        # first of them.
        shuffle_samples = _first_with_same_values(contrast, read.contrasts) is contrast
        observed = _observe(engine, chosen, data, read.knowledge, shuffle_samples, as_one)
        together = _error_rates(chosen, list(observed.values())) if as_one else None
        for collection, observations in observed.items():
            rates = together or _error_rates(chosen, [observations])
            assessed = _assess(engine, chosen, read.knowledge[collection], observations, rates)
            by_method = []
            for config, source, outcome, results in observations:
                trusted = chosen.trusted.get(config.label, "")
                by_method.append(Answer(config, outcome, assessed[config], trusted))
                own = stored[collection].setdefault(
                    config, replace(results, configs=[config], cases={})
                )
                own.cases[source] = AS_OBSERVED
            answers.append(Answers(contrast, collection, by_method))
    return Tested(answers, {name: list(own.values()) for name, own in stored.items()})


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
        kept = np.isnan(data.values).sum(axis=1) == 0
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
    engine: Engine,
    chosen: ChosenMethods,
    data: _ContrastSources,
    collections: Mapping[str, Knowledge],
    shuffle_samples: bool,
    as_one: bool,
) -> dict[str, list[Observation]]:
    """Run the methods on the data as they are, with each collection.

    Methods that get the same cases share their fit. So do the collections, which is why they are
    handed to the engine together. If `as_one`, they share the null cases out.
    """
    groups: dict[tuple[Source, bool], list[MethodConfig]] = {}
    for config in chosen.configs:
        kind = data.for_method(config), chosen.shows_error_rates_only(config)
        groups.setdefault(kind, []).append(config)
    works = []
    for place, knowledge in enumerate(collections.values()):
        share = Share(place, len(collections)) if as_one else Share(0, 1)
        for (source, with_nulls), group in groups.items():
            nulls = few_null_cases(source, knowledge, shuffle_samples, share) if with_nulls else []
            works.append(Work(group, {source: AS_OBSERVED + nulls}, knowledge))
    found = {}
    for results in engine.run_together(works):
        (source,) = results.cases
        for config in results.configs:
            outcome = results.table(config, source).outcomes[0]
            found[results.knowledge, config] = Observation(config, source, outcome, results)
    return {
        name: [found[knowledge, config] for config in chosen.configs]
        for name, knowledge in collections.items()
    }


def _error_rates(
    chosen: ChosenMethods, collections: Sequence[Sequence[Observation]]
) -> dict[MethodConfig, Assessment]:
    """The error rates of the methods that need no calibration, over these collections' sets."""
    rates = {}
    for of_method in zip(*collections, strict=True):
        config, source = of_method[0].config, of_method[0].source
        if config.label in chosen.trusted:
            rates[config] = error_rates([each.results for each in of_method], config, source)
    return rates


def _assess(
    engine: Engine,
    chosen: ChosenMethods,
    knowledge: Knowledge,
    observations: Sequence[Observation],
    rates: Mapping[MethodConfig, Assessment],
) -> dict[MethodConfig, Assessment]:
    """Calibrate the methods that need it, and give the others their error rates or a reason."""
    assessed = {}
    to_calibrate: dict[tuple[Source, int], dict[MethodConfig, CaseOutcome]] = {}
    for config, source, outcome, _ in observations:
        if np.isnan(outcome.p).all():
            assessed[config] = Assessment(outcome.message or "no set tested")
        elif labellings := chosen.labellings(config):
            to_calibrate.setdefault((source, labellings), {})[config] = outcome
        else:
            assessed[config] = rates.get(config, Assessment(NOT_ASKED))
    for (source, labellings), observed in to_calibrate.items():
        assessed |= check_and_calibrate(
            engine, observed, source, knowledge, labellings, chosen.quick_settings
        )
    return assessed
