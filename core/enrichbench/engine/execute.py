"""Running a plan. Only this process writes to the store."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.cluster import map_on_cluster
from enrichbench.engine.plan import Execution, Lineup, line_up, plan, result_key
from enrichbench.engine.pool import map_tasks
from enrichbench.engine.progress import Watcher
from enrichbench.engine.store import Store
from enrichbench.engine.task import Task
from enrichbench.model import CaseOutcome, Knowledge, PValueTable, Status
from enrichbench.protocols.base import Trial
from enrichbench.registry.contestants import Contestant
from enrichbench.runtimes.command import remove_orphan_folders


@dataclass
class Results:
    """Every contestant's table for every trial, read from the store one at a time."""

    lineup: Lineup
    n_sets: int
    store: Store
    # Failures are not stored, so that the next run tries them again.
    failures: dict[str, dict[str, CaseOutcome]] = field(default_factory=dict)

    def record(self, task: Task, table: PValueTable) -> None:
        key = result_key(task.entry, task.source)
        outcomes = dict(zip((case.key for case in task.cases), table.outcomes, strict=True))
        if final := {case: each for case, each in outcomes.items() if each.status.final}:
            self.store.save(key, final, table.versions)
        failed = {case: each for case, each in outcomes.items() if case not in final}
        self.failures.setdefault(key, {}).update(failed)

    def table(self, label: str, trial: Trial) -> PValueTable:
        if reason := self.lineup.skipped.get(label):
            shape = len(trial.cases), self.n_sets
            return PValueTable.without_result(Status.SKIPPED, shape, reason)
        key = result_key(self.lineup.entries[label], trial.source)
        stored, versions = self.store.load(key)
        outcomes = self.failures.get(key, {}) | stored
        if any(case.key not in outcomes for case in trial.cases):
            raise EnrichbenchError("results vanished from the cache during the run; run again")
        return PValueTable([outcomes[case.key] for case in trial.cases], versions)


def execute(
    contestants: Sequence[Contestant],
    trials: Sequence[Trial],
    knowledge: Knowledge,
    execution: Execution,
    watcher: Watcher,
) -> Results:
    lineup = line_up(contestants, knowledge, execution.launcher, watcher.status)
    results = Results(lineup, len(knowledge.sets), Store())
    tasks = list(plan(list(lineup.entries.values()), trials, results.store, execution))
    to_do = sum(len(task.cases) for task in tasks)
    distinct = len({entry.digest for entry in lineup.entries.values()})
    watcher.planned(to_do, distinct * sum(len(trial.cases) for trial in trials) - to_do)
    if execution.scheduler is None:
        finished = map_tasks(tasks, execution.jobs)
    else:
        finished = map_on_cluster(tasks, execution.scheduler, watcher)
    with _tidy(lineup), contextlib.closing(finished):
        for task, table in finished:
            results.record(task, table)
            what = f"{task.entry.contestant.label} on {task.source.dataset.id}"
            watcher.finished(len(task.cases), what)
    return results


@contextlib.contextmanager
def _tidy(lineup: Lineup) -> Iterator[None]:
    """Remove what killed workers have left: earlier runs' at the start, and ours at the end."""

    def remove_orphans() -> None:
        for launcher in {launch.launcher for launch in lineup.launches.values()}:
            launcher.remove_orphans()
        remove_orphan_folders()

    remove_orphans()
    try:
        yield
    finally:
        remove_orphans()
