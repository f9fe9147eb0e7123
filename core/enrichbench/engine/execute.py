"""The engine: it computes the cases that its store lacks. Only this process writes to the store."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.cluster import Cluster
from enrichbench.engine.executor import Executor
from enrichbench.engine.gene_statistics import KeptStatistics
from enrichbench.engine.plan import Execution, joined, make_runnable, missing_input, plan
from enrichbench.engine.pool import Pool
from enrichbench.engine.progress import Watcher
from enrichbench.engine.store import DiskStore, MemoryStore, Store, Stored
from enrichbench.engine.task import Finished, RunnableMethod, Task
from enrichbench.model import Knowledge, PValueTable, Status
from enrichbench.protocols.base import Cases, Source
from enrichbench.registry.contestants import MethodConfig
from enrichbench.registry.fingerprint import fingerprint

log = logging.getLogger(__name__)


class Work(NamedTuple):
    """Methods to run on cases, with the gene sets, networks and topology that they get."""

    configs: Sequence[MethodConfig]
    cases: Cases
    knowledge: Knowledge


@dataclass
class Results:
    """The outcomes of some work, which are read from the store one dataset at a time.

    Attributes
    ----------
    runnables
        The methods that had the inputs that they need, by label.
    unsaved
        What the store does not have, under the store's keys: failures, which the next run should
        try again, and whatever could not be written.
    instead_of_remedy
        What to say of a method that lacks its network or topology, where none can be supplied.
    """

    configs: Sequence[MethodConfig]
    cases: Cases
    knowledge: Knowledge
    runnables: Mapping[str, RunnableMethod]
    store: Store
    unsaved: MemoryStore
    instead_of_remedy: str = ""

    def table(self, config: MethodConfig, source: Source) -> PValueTable:
        """One method's outcomes on one dataset, in the order of its cases."""
        cases = self.cases[source]
        if remedy := missing_input(config, self.knowledge):
            shape = len(cases), len(self.knowledge.sets)
            message = self.instead_of_remedy or remedy
            return PValueTable.without_result(Status.SKIPPED, shape, message)
        key = self.store.key(self.runnables[config.label], source)
        unsaved, saved = self.unsaved.load(key, cases), self.store.load(key, cases)
        outcomes = {**unsaved.outcomes, **saved.outcomes}
        if any(case not in outcomes for case in cases):
            raise EnrichbenchError("results vanished from the cache during the run; run again")
        versions = {**unsaved.versions, **saved.versions}
        return PValueTable([outcomes[case] for case in cases], versions)


def executor_for(execution: Execution, watcher: Watcher) -> Executor:
    """The executor that the user's options ask for: a Dask cluster, or else local workers."""
    if execution.scheduler is not None:
        return Cluster(execution.scheduler, watcher)
    return Pool(execution.jobs)


class Engine:
    """Runs methods on cases. Leaving its `with` block closes its executor.

    By default the executor is the one that `execution` asks for, and the store is on disk.
    """

    def __init__(
        self,
        execution: Execution,
        watcher: Watcher,
        executor: Executor | None = None,
        store: Store | None = None,
    ) -> None:
        self._execution = execution
        self._watcher = watcher
        self._executor = executor or executor_for(execution, watcher)
        self._store = store or DiskStore()
        self._unsaved = MemoryStore()
        self._has_warned = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._executor.close()

    def run(self, configs: Sequence[MethodConfig], cases: Cases, knowledge: Knowledge) -> Results:
        """Compute and store whatever the store lacks."""
        (results,) = self.run_together([Work(configs, cases, knowledge)])
        return results

    def run_together(self, works: Sequence[Work]) -> list[Results]:
        """Like `run` for each piece of work, but no worker waits for one of them to end."""
        results: list[Results] = []
        tasks: list[Task] = []
        total = 0
        for work in works:
            runnables = make_runnable(
                work.configs, work.knowledge, self._execution, self._watcher.status
            )
            results.append(Results(*work, runnables, self._store, self._unsaved))
            for source, cases in work.cases.items():
                # Two labels may name the same computation, as when one spells out a default.
                distinct = {self._store.key(each, source): each for each in runnables.values()}
                tasks += plan(
                    list(distinct.values()),
                    source,
                    cases,
                    self._store,
                    self._execution,
                    self._statistics_code,
                )
                total += len(distinct) * len(cases)
        to_do = sum(len(task.cases) * len(task.runnables) for task in tasks)
        self._watcher.planned(to_do, total - to_do)
        for finished in self._executor.map(joined(tasks)):
            self._keep(finished)
            what = f"{finished.runnable.config.label} on {finished.task.source.dataset.id}"
            self._watcher.finished(len(finished.task.cases), what)
        return results

    @cached_property
    def _statistics_code(self) -> str | None:
        """Gene statistics are kept where p-values are, unless all is to be computed anew."""
        if self._execution.recompute or not self._store.reads_code:
            return None
        return fingerprint(KeptStatistics)

    def _keep(self, finished: Finished) -> None:
        task, runnable, table = finished
        if self._store.reads_code:
            runnable.require_unchanged()
        key = self._store.key(runnable, task.source)
        outcomes = dict(zip(task.cases, table.outcomes, strict=True))
        final = {case: each for case, each in outcomes.items() if each.status.final}
        unsaved = {case: each for case, each in outcomes.items() if case not in final}
        if final:
            try:
                self._store.save(key, Stored(final, table.versions))
            except OSError as error:
                unsaved = outcomes
                self._warn_once(error)
        if unsaved:
            self._unsaved.save(key, Stored(unsaved, table.versions))

    def _warn_once(self, error: OSError) -> None:
        if not self._has_warned:
            log.warning(
                f"The cache cannot be written ({error.strerror}), so a later run will compute "
                "these p-values again. ENRICHBENCH_CACHE can name another folder."
            )
        self._has_warned = True
