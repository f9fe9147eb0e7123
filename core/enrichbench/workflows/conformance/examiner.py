"""Running a method on the probes. Nothing is stored, so every check computes afresh."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from enrichbench.engine.execute import executor_for
from enrichbench.engine.executor import InProcess
from enrichbench.engine.plan import Execution, make_runnable
from enrichbench.engine.progress import Watcher
from enrichbench.engine.task import Finished, Task
from enrichbench.model import Case, CaseOutcome, PValueTable
from enrichbench.model.arrays import group_positions
from enrichbench.protocols.base import CaseId, Protocol, Source
from enrichbench.registry.contestants import MethodConfig
from enrichbench.workflows.conformance import world
from enrichbench.workflows.conformance.probes import Probe

CASES_PER_TASK = 30
Answers = dict[str, PValueTable]
"""The method's table on each probe, by the probe's name."""


@dataclass(frozen=True, eq=False)
class _GivenCases(Protocol):
    """Cases that have been made already."""

    name = "check"
    cases: Sequence[Case]

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        return self.cases[replicate]


class Examiner:
    """Runs one method on probes: in a worker if `isolated`, and otherwise in this process."""

    def __init__(
        self, config: MethodConfig, execution: Execution, isolated: bool, watcher: Watcher
    ) -> None:
        runnables = make_runnable([config], world.knowledge(), execution, watcher.status)
        self._runnable = runnables[config.label]
        self._execution = execution
        self._isolated = isolated
        self._watcher = watcher

    def ask(self, probes: Iterable[Probe]) -> Answers:
        """Each probe's table, without any odd sets. If isolated, each call has a new worker."""
        asked = list(probes)
        # Probes with the same settings share a task, but not so many that no progress shows.
        parts = np.cumsum([len(each.cases) for each in asked]) // CASES_PER_TASK
        kinds = ((bool(each.odd_sets), str(each.settings)) for each in asked)
        alike = group_positions(list(zip(kinds, parts, strict=True)))
        groups = [[asked[i] for i in positions] for positions in alike]
        answers = dict(self._run(groups))
        # A crash or an odd set can spoil a whole task, so the probes concerned run again alone.
        shared = [probe for group in groups if len(group) > 1 for probe in group]
        if spoilt := [probe for probe in shared if _may_be_spoilt(probe, answers[probe.name])]:
            answers.update(self._run([[probe] for probe in spoilt]))
        return answers

    def _run(self, groups: list[list[Probe]]) -> Iterator[tuple[str, PValueTable]]:
        """Run each group of probes as one task, and part its table among them again."""
        tasks = [self._task(group) for group in groups]
        asked = {task.runnables[0]: group for task, group in zip(tasks, groups, strict=True)}
        for _, runnable, table in self._tables(tasks):
            ordinary = np.isin(runnable.knowledge.sets.names, list(world.members()))
            outcomes = (_only_sets(each, ordinary) for each in table.outcomes)
            for probe in asked[runnable]:
                yield probe.name, PValueTable([next(outcomes) for _ in probe.cases])

    def _tables(self, tasks: list[Task]) -> list[Finished]:
        label, count = self._runnable.config.label, sum(len(task.cases) for task in tasks)
        self._watcher.planned(count, 0)
        self._watcher.status(f"checking {label}")
        tables = []
        executor = executor_for(self._execution, self._watcher) if self._isolated else InProcess()
        with executor:
            for finished in executor.map(tasks):
                self._watcher.finished(len(finished.task.cases), f"checking {label}")
                tables.append(finished)
        return tables

    def _task(self, group: list[Probe]) -> Task:
        runnable = self._runnable
        sets = world.knowledge(tuple(name for probe in group for name in probe.odd_sets)).sets
        settings = {**runnable.config.settings, **group[0].settings}
        runnable = dataclasses.replace(
            runnable.for_sets(sets),
            config=dataclasses.replace(runnable.config, settings=settings),
        )
        given = _GivenCases([case for probe in group for case in probe.cases])
        cases = [CaseId(given, i) for i in range(len(given.cases))]
        return Task([runnable], Source(world.study(), 1), cases, self._execution.limits)


def _may_be_spoilt(probe: Probe, table: PValueTable) -> bool:
    failed = not all(each.status.final for each in table.outcomes)
    return failed or bool(probe.odd_sets and np.isnan(table.p).all())


def _only_sets(outcome: CaseOutcome, kept: np.ndarray) -> CaseOutcome:
    return dataclasses.replace(
        outcome, p=outcome.p[kept], statistic=outcome.statistic[kept], reasons=outcome.reasons[kept]
    )
