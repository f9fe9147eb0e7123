"""From methods and cases to the tasks that are still to do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated

import psutil
import pydantic

from enrichbench.base.documents import Record
from enrichbench.engine.pool import usable_cores
from enrichbench.engine.store import Store
from enrichbench.engine.task import RunnableMethod, Task
from enrichbench.io.gene_ids.species import symbols_of
from enrichbench.model import Knowledge, Topology
from enrichbench.model.arrays import group_positions
from enrichbench.needs.table import NEEDS
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.batches import batches
from enrichbench.registry.contestants import MethodConfig
from enrichbench.registry.records import Native
from enrichbench.runtimes.command import Launch
from enrichbench.runtimes.launchers import known_runtime, launcher_named
from enrichbench.runtimes.launchers.base import Launcher, Limits, Progress
from enrichbench.stats.rewiring import rewired_network, rewired_topology

# A task holds its cases, each with about three arrays of its size: 400 MB at this many values.
MOST_NEW_VALUES = 16_000_000
USUAL_TIMEOUT = 3600
LEAST_USUAL_MEMORY = 4e9


class Execution(Record):
    """How work is run. None of this changes a p-value. `enrichbench.run` documents the fields."""

    jobs: pydantic.PositiveInt = pydantic.Field(default_factory=usable_cores)
    timeout: pydantic.PositiveFloat | None = None
    memory: pydantic.PositiveFloat | None = None
    runtime: Annotated[str, pydantic.AfterValidator(known_runtime)] = "docker"
    base: str | None = None
    scheduler: str | None = None
    batch_size: pydantic.PositiveInt = 128
    recompute: bool = False
    offline: bool = False

    @property
    def needs_workers(self) -> bool:
        """Whether the user asked for something that the calling process cannot give."""
        return any(each is not None for each in (self.timeout, self.memory, self.scheduler))

    @property
    def limits(self) -> Limits:
        """The time for a case and the memory for a worker, which by default is an equal share."""
        if self.memory is None:
            memory = max(psutil.virtual_memory().total / self.jobs, LEAST_USUAL_MEMORY)
        else:
            memory = self.memory * 1e9
        return Limits(self.timeout or USUAL_TIMEOUT, int(memory))

    @property
    def launcher(self) -> Launcher:
        return launcher_named(self.runtime, self.base)


def missing_input(config: MethodConfig, knowledge: Knowledge) -> str:
    """How to supply a network or topology that the method needs and lacks; or else ''."""
    for each in config.everyone:
        for need in each.method.required:
            if NEEDS[need].remedy and not getattr(knowledge, need):
                return NEEDS[need].remedy
    return ""


def make_runnable(
    configs: Sequence[MethodConfig], knowledge: Knowledge, execution: Execution, progress: Progress
) -> dict[str, RunnableMethod]:
    """The methods that have the inputs they need, by label. Missing images are built or pulled."""
    ready = [config for config in configs if not missing_input(config, knowledge)]
    commands = [each for config in ready for each in config.everyone if not each.method.is_native]
    images = {}
    if commands:
        prepared = execution.launcher.prepare([each.method for each in commands], progress)
        images = dict(zip(commands, prepared, strict=True))
    topology = _topology_of_tested_sets(knowledge)
    rewire_network, rewire_topology = cache(rewired_network), cache(rewired_topology)

    def runnable(config: MethodConfig) -> RunnableMethod:
        # A method gets only what it asks for, so that nothing else enters its key in the store.
        used = Knowledge(
            knowledge.sets,
            topology if "topology" in config.method.needs else None,
            {config.network: knowledge.networks[config.network]} if config.network else {},
            symbols_of if "symbols" in config.method.needs else None,
        )
        if config.rewired:
            used = replace(
                used,
                topology=used.topology and rewire_topology(used.topology),
                networks={name: rewire_network(links) for name, links in used.networks.items()},
            )
        code = config.method.implementation
        runner = (
            code if isinstance(code, Native) else Launch(execution.launcher, images[config], code)
        )
        return RunnableMethod(config, used, runner, tuple(map(runnable, config.members)))

    return {config.label: runnable(config) for config in ready}


def _topology_of_tested_sets(knowledge: Knowledge) -> Topology | None:
    if knowledge.topology is None:
        return None
    pathways = knowledge.topology.pathways
    return Topology({name: pathways[name] for name in knowledge.sets.names if name in pathways})


def plan(
    runnables: Sequence[RunnableMethod],
    source: Source,
    cases: Sequence[CaseId],
    store: Store,
    execution: Execution,
    statistics_code: str | None = None,
) -> Iterator[Task]:
    """The work on one dataset that the store lacks.

    Methods that lack the same cases of a block share a task, and so their gene statistics.
    For `statistics_code`, see `Task`.
    """
    keys = [store.key(runnable, source) for runnable in runnables]
    if execution.recompute:
        for key in keys:
            store.forget(key)
    finished = [store.finished(key, cases) for key in keys]
    for block in _blocks(source, cases, execution.batch_size):
        missing = [tuple(case for case in block if case not in done) for done in finished]
        for alike in group_positions(missing):
            if to_do := list(missing[alike[0]]):
                methods = [runnables[index] for index in alike]
                yield Task(methods, source, to_do, execution.limits, statistics_code)


def joined(tasks: Iterable[Task]) -> list[Task]:
    """The same work, dataset by dataset, with one task for those that have the very same cases.

    Under several collections of sets, a dataset's null cases are thus made and tested only once.
    """
    by_source: dict[Source, dict[tuple[CaseId, ...], Task]] = {}
    for task in tasks:
        own, cases = by_source.setdefault(task.source, {}), tuple(task.cases)
        earlier = own[cases].runnables if cases in own else []
        own[cases] = replace(task, runnables=earlier + task.runnables)
    return [task for own in by_source.values() for task in own.values()]


def _blocks(source: Source, cases: Sequence[CaseId], size: int) -> Iterator[list[CaseId]]:
    """The cases in blocks of up to `size`, or fewer where they bring matrices of their own."""
    for batch in batches(source, cases):
        block: list[CaseId] = []
        values_held = 0
        for case in batch:
            new_values = case.protocol.new_values(source)
            if block and (len(block) == size or values_held + new_values > MOST_NEW_VALUES):
                yield block
                block, values_held = [], 0
            block.append(case)
            values_held += new_values
        yield block
