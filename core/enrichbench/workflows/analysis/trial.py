"""Methods on the questions of an analysis, and on the null cases that judge them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.execute import Engine, Results
from enrichbench.evaluators.assessment import NOT_ASKED, Assessment, assess
from enrichbench.evaluators.recommendation import TRUSTED
from enrichbench.model import Dataset, Floats, GeneSets, Knowledge
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.calibration import NullCases
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import MethodConfig
from enrichbench.registry.records import USUAL_LABELLINGS
from enrichbench.workflows.analysis.answers import Answer
from enrichbench.workflows.analysis.question import ContrastData


@dataclass(eq=False)
class Trial:
    """`calibrate` is the user's number of labellings, or None: the usual, but none for `trusted`.

    `cheaply` are the settings of calibration runs.
    """

    engine: Engine
    questions: Sequence[ContrastData]
    seed: int
    calibrate: int | None
    trusted: str
    cheaply: Mapping[str, Any]
    _sources: dict[tuple[ContrastData, bool], Source] = field(default_factory=dict)
    _judged: dict[tuple[Source, Knowledge], tuple[NullCases, Results]] = field(default_factory=dict)
    _shuffled: set[tuple[int, Knowledge]] = field(default_factory=set)

    def observe(
        self, contestants: Sequence[MethodConfig], knowledge: Mapping[str, Knowledge]
    ) -> dict[str, list[Results]]:
        """Each collection's results. The contestants that get the same data run together."""
        teams: dict[tuple[Source, ...], list[MethodConfig]] = {}
        for each in contestants:
            teams.setdefault(tuple(self._source(x, each) for x in self.questions), []).append(each)
        return {
            name: [self._observed(team, sources, known) for sources, team in teams.items()]
            for name, known in knowledge.items()
        }

    def _observed(
        self, team: list[MethodConfig], sources: Sequence[Source], knowledge: Knowledge
    ) -> Results:
        """Cases that only show error rates run with the observed one, whose fit decoys share."""
        cases = {source: [CaseId(Observed(), 0)] for source in sources}
        if any(self._labellings(each) != 0 for each in team):
            return self.engine.run(team, cases, knowledge)
        nulls = {source: self._nulls(source, knowledge, 0) for source in sources}
        found = self.engine.run(team, {x: cases[x] + nulls[x].cases for x in sources}, knowledge)
        for source, own in nulls.items():
            self._judged[source, knowledge] = own, replace(found, cases={source: own.cases})
        return replace(found, cases=cases)

    def answers(self, observed: Sequence[Results], question: ContrastData) -> dict[str, Answer]:
        answers, teams = {}, dict[tuple[Source, int], list[Answer]]()
        for results in observed:
            for each in results.contestants:
                source = self._source(question, each)
                (outcome,) = results.table(each, source).outcomes
                answer = Answer(
                    each,
                    outcome,
                    Assessment(outcome.message or "no set tested"),
                    partial(self._retest, each, source, results.knowledge),
                    TRUSTED if each.label == self.trusted else "",
                )
                if answer.ran and (count := self._labellings(each)) is not None:
                    teams.setdefault((source, count), []).append(answer)
                elif answer.ran:
                    answer = replace(answer, assessment=Assessment(self._uncalibrated(each)))
                answers[each.label] = answer
        for (source, count), team in teams.items():
            cheap, knowledge = [each.config for each in team], observed[0].knowledge
            if not count and (source, knowledge) in self._judged:
                nulls, found = self._judged[source, knowledge]
            else:
                nulls = self._nulls(source, knowledge, count)
                cheap = [each.with_defaults(self.cheaply) for each in cheap]
                found = self.engine.run(cheap, {source: nulls.cases}, knowledge)
            for answer, each in zip(team, cheap, strict=True):
                judged = assess(nulls, found.table(each, source), each)
                answers[each.label] = replace(answer, assessment=judged, nulls=nulls)
        return answers

    def _retest(
        self, config: MethodConfig, source: Source, knowledge: Knowledge, sets: GeneSets
    ) -> Floats:
        cases = {source: [CaseId(Observed(), 0)]}
        found = self.engine.run([config], cases, replace(knowledge, sets=sets))
        return found.table(config, source).p[0]

    def _nulls(self, source: Source, knowledge: Knowledge, count: int) -> NullCases:
        """Shuffled samples test a method on their noise, which one model's contrasts share."""
        noise = id(getattr(source.dataset, "values", None)), knowledge
        nulls = NullCases(source, knowledge, count, relabel=noise not in self._shuffled)
        if not count and any(case.protocol is nulls.relabelled for case in nulls.cases):
            self._shuffled.add(noise)
        return nulls

    def _labellings(self, contestant: MethodConfig) -> int | None:
        """How many calibrate it; 0 to show its error rates only, and None for no null case."""
        if contestant.calibrate:
            return None
        if self.calibrate is None:
            return 0 if contestant.label == self.trusted else USUAL_LABELLINGS
        return self.calibrate or None

    def _uncalibrated(self, contestant: MethodConfig) -> str:
        return "" if contestant.label == self.trusted or contestant.calibrate else NOT_ASKED

    def _source(self, question: ContrastData, contestant: MethodConfig) -> Source:
        data, methods = question.dataset, (each.method for each in contestant.everyone)
        gappy = isinstance(data, Dataset) and data.matrix.has_gaps
        whole = gappy and any("expression" in each.needs and not each.gaps for each in methods)
        if (question, whole) not in self._sources:
            self._sources[question, whole] = Source(
                _complete(question) if whole else data, self.seed
            )
        return self._sources[question, whole]


def _complete(question: ContrastData) -> Dataset:
    data = question.dataset
    assert isinstance(data, Dataset)
    kept = np.isnan(data.values).sum(axis=1) == 0
    if 2 * kept.sum() < len(kept):
        raise EnrichbenchError(
            f"{np.sum(~kept):,} of {len(kept):,} genes have missing values, and a chosen method "
            "needs complete ones; impute the values, or leave --methods at its default"
        )
    text = f"methods that need complete genes got {kept.sum():,} of the {len(kept):,}"
    question.log.notice(question.label, text)
    return replace(data, genes=data.genes[kept], values=data.values[kept])
