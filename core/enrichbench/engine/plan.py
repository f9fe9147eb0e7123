"""From contestants and cases to the tasks that are still to do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated

import psutil
import pydantic

from enrichbench.base.documents import Record
from enrichbench.engine.pool import usable_cores
from enrichbench.engine.store import Store
from enrichbench.engine.task import RunnableMethod, Task
from enrichbench.io.bundle import symbols_of
from enrichbench.model import Knowledge, Topology
from enrichbench.model.arrays import group_positions
from enrichbench.needs.table import NEEDS
from enrichbench.protocols.base import CaseId, Cases, Source
from enrichbench.registry.contestants import MethodConfig
from enrichbench.registry.records import Native
from enrichbench.runtimes.command import Launch
from enrichbench.runtimes.launchers import known_runtime, launcher_named
from enrichbench.runtimes.launchers.base import Launcher, Limits, Progress
from enrichbench.stats.rewiring import rewired_network, rewired_topology

# A task holds its cases, each with about three arrays of its size: 400 MB at this many values.
MOST_NEW_VALUES = 16_000_000


class Execution(Record):
    """How work is run. None of this changes a p-value."""

    jobs: pydantic.PositiveInt = pydantic.Field(default_factory=usable_cores)
    timeout: pydantic.PositiveFloat = 3600
    memory: pydantic.PositiveFloat | None = None
    runtime: Annotated[str, pydantic.AfterValidator(known_runtime)] = "docker"
    base: str | None = None
    scheduler: str | None = None
    batch_size: pydantic.PositiveInt = 128
    recompute: bool = False
    offline: bool = False

    @property
    def limits(self) -> Limits:
        share = max(psutil.virtual_memory().total / self.jobs, 4e9)
        return Limits(self.timeout, int(self.memory * 1e9 if self.memory else share))

    @property
    def launcher(self) -> Launcher:
        return launcher_named(self.runtime, self.base)


def lacking(contestant: MethodConfig, knowledge: Knowledge) -> str:
    """How to supply a network or topology that the contestant cannot do without, or ''."""
    required = (need for each in contestant.everyone for need in each.method.required)
    absent = (need for need in required if NEEDS[need].remedy and not getattr(knowledge, need))
    return next((NEEDS[need].remedy for need in absent), "")


def line_up(
    contestants: Sequence[MethodConfig], knowledge: Knowledge, how: Execution, progress: Progress
) -> dict[str, RunnableMethod]:
    """The contestants that can run, by label. Missing images are built or pulled."""
    ready = [each for each in contestants if not lacking(each, knowledge)]
    commands = [x for each in ready for x in each.everyone if not x.method.is_native]
    prepared = how.launcher.prepare([x.method for x in commands], progress) if commands else []
    images, topology = dict(zip(commands, prepared, strict=True)), _of_tested_sets(knowledge)
    shuffled_network, shuffled_topology = cache(rewired_network), cache(rewired_topology)

    def runnable(each: MethodConfig) -> RunnableMethod:
        used = Knowledge(
            knowledge.sets,
            topology if "topology" in each.method.needs else None,
            {each.network: knowledge.networks[each.network]} if each.network else {},
            symbols_of if "symbols" in each.method.needs else None,
        )
        if each.rewired:
            networks = {name: shuffled_network(links) for name, links in used.networks.items()}
            drawn = used.topology and shuffled_topology(topology)
            used = replace(used, topology=drawn, networks=networks)
        code = each.method.implementation
        runner = code if isinstance(code, Native) else Launch(how.launcher, images[each], code)
        return RunnableMethod(each, used, runner, tuple(map(runnable, each.members)))

    return {each.label: runnable(each) for each in ready}


def _of_tested_sets(knowledge: Knowledge) -> Topology | None:
    if knowledge.topology is None:
        return None
    pathways = knowledge.topology.pathways
    return Topology({name: pathways[name] for name in knowledge.sets.names if name in pathways})


def plan(
    runnables: Sequence[RunnableMethod], cases: Cases, store: Store, execution: Execution
) -> Iterator[Task]:
    """The work that the store lacks. Entrants that lack the same cases of a block share a task."""
    for source, own in cases.items():
        for runnable in runnables if execution.recompute else ():
            store.forget(runnable.key(source))
        stored = {runnable: store.finished(runnable.key(source)) for runnable in runnables}
        for block in _blocks(source, own, execution.batch_size):
            lacks = [tuple(c for c in block if c.key not in stored[each]) for each in runnables]
            for alike in group_positions(lacks):
                if missing := list(lacks[alike[0]]):
                    yield Task([runnables[i] for i in alike], source, missing, execution.limits)


def _blocks(source: Source, cases: Sequence[CaseId], size: int) -> Iterator[list[CaseId]]:
    block: list[CaseId] = []
    held = 0
    for case in cases:
        new = case.protocol.new_values(source)
        apart = case.protocol.alone or any(each.protocol.alone for each in block[:1])
        if block and (apart or len(block) == size or held + new > MOST_NEW_VALUES):
            yield block
            block, held = [], 0
        block.append(case)
        held += new
    yield block
