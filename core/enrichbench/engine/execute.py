"""Running a plan. Only this process writes to the store."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.cluster import map_on_cluster
from enrichbench.engine.eviction import begin_use
from enrichbench.engine.plan import Execution, lacking, line_up, plan
from enrichbench.engine.pool import Worker, map_tasks
from enrichbench.engine.progress import Watcher
from enrichbench.engine.store import Store
from enrichbench.engine.task import Finished, RunnableMethod, Task
from enrichbench.model import CaseOutcome, Knowledge, PValueTable, Status
from enrichbench.protocols.base import CaseId, Cases, Source
from enrichbench.registry.contestants import MethodConfig
from enrichbench.runtimes.command import remove_orphans


@dataclass
class Results:
    """Every contestant's table for every dataset, read from the store one at a time."""

    contestants: Sequence[MethodConfig]
    cases: Cases
    knowledge: Knowledge
    runnables: dict[str, RunnableMethod]
    instead_of_remedy: str = ""
    store: Store = field(default_factory=Store)
    # Failures are not stored, so that the next run tries them again.
    failures: dict[str, dict[str, CaseOutcome]] = field(default_factory=lambda: defaultdict(dict))
    unstored: dict[tuple[MethodConfig, Source], dict[CaseId, CaseOutcome]] = field(
        default_factory=dict
    )

    def record(self, task: Task, runnable: RunnableMethod, table: PValueTable) -> None:
        runnable.require_unchanged()
        key = runnable.key(task.source)
        outcomes = dict(zip((case.key for case in task.cases), table.outcomes, strict=True))
        if final := {case: each for case, each in outcomes.items() if each.status.final}:
            self.store.save(key, final, table.versions)
        self.failures[key] |= {case: each for case, each in outcomes.items() if case not in final}

    def table(self, contestant: MethodConfig, source: Source) -> PValueTable:
        cases = self.cases[source]
        if reason := lacking(contestant, self.knowledge):
            shape = len(cases), len(self.knowledge.sets)
            return PValueTable.without_result(
                Status.SKIPPED, shape, self.instead_of_remedy or reason
            )
        if held := self.unstored.get((contestant, source)):
            return PValueTable([held[case] for case in cases])
        key = self.runnables[contestant.label].key(source)
        stored, versions = self.store.load(key)
        outcomes = self.failures[key] | stored
        if any(case.key not in outcomes for case in cases):
            raise EnrichbenchError("results vanished from the cache during the run; run again")
        return PValueTable([outcomes[case.key] for case in cases], versions)


class Engine:
    """Runs contestants on cases. Its workers start when first needed, and last until it exits.

    Work that is `brief` stays in this process and out of the store, as starting a worker, or
    finding out what its code is, would take longer than the work does.
    """

    def __init__(self, execution: Execution, watcher: Watcher, brief: bool = False) -> None:
        self._execution, self._watcher, self._brief = execution, watcher, brief
        self._workers = [Worker() for _ in range(execution.jobs)]
        self._runners: list[object] = []

    def __enter__(self) -> Self:
        begin_use()
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._workers:
            worker.stop()
        remove_orphans(self._runners)

    def run(
        self, contestants: Sequence[MethodConfig], cases: Cases, knowledge: Knowledge
    ) -> Results:
        """Compute and store whatever the store lacks."""
        runnables = line_up(contestants, knowledge, self._execution, self._watcher.status)
        if self._brief:
            limits = self._execution.limits
            tasks = [Task([*runnables.values()], *each, limits) for each in cases.items()]
            held = {
                (each.contestant, task.source): dict(zip(task.cases, table.outcomes, strict=True))
                for task, each, table in self.map(tasks)
            }
            return Results(contestants, cases, knowledge, {}, unstored=held)
        results = Results(contestants, cases, knowledge, runnables)
        distinct = list({each.digest: each for each in runnables.values()}.values())
        tasks = list(plan(distinct, cases, results.store, self._execution))
        to_do = sum(len(task.cases) * len(task.runnables) for task in tasks)
        self._watcher.planned(to_do, len(distinct) * sum(map(len, cases.values())) - to_do)
        for task, runnable, table in self.map(tasks):
            results.record(task, runnable, table)
            what = f"{runnable.contestant.label} on {task.source.dataset.id}"
            self._watcher.finished(len(task.cases), what)
        return results

    def map(self, tasks: Sequence[Task]) -> Iterator[Finished]:
        """Compute tasks without the store, after clearing what killed workers have left."""
        self._runners += {
            each.runner for task in tasks for x in task.runnables for each in (x, *x.members)
        }
        if self._brief:
            return chain.from_iterable(map(_here, tasks))
        remove_orphans(self._runners)
        if self._execution.scheduler is None:
            return map_tasks(tasks, self._workers)
        return map_on_cluster(tasks, self._execution.scheduler, self._watcher)


def _here(task: Task) -> Iterator[Finished]:
    # A copy has a memo of its own, so that the task's cases go once it is done.
    running = Task(task.runnables, task.source, task.cases, task.limits)
    return (Finished(task, each, running.run(each)) for each in task.runnables)
