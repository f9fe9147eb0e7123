"""How a task reaches a worker process, which keeps a dataset and its protocols for the next one.

A dataset has many tasks. They would otherwise each be sent the matrix, and each compute again what
protocols take from it, such as its normalisation.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from enrichbench.engine.task import Task
from enrichbench.protocols.base import CaseId, Protocol, Source
from enrichbench.runtimes.launchers.base import Limits


class Handover(NamedTuple):
    """A task without its methods, and without the source and protocols that the worker has.

    Each of `cases` is a protocol's place among those that the worker holds, and a replicate.
    """

    new_source: Source | None
    new_protocols: list[Protocol]
    cases: list[tuple[int, int]]
    limits: Limits
    statistics_code: str | None


@dataclass
class Held:
    """What a worker holds. The driver has a copy, which it keeps in step by calling `pack`."""

    source: Source | None = None
    protocols: list[Protocol] = field(default_factory=list)

    def pack(self, task: Task) -> Handover:
        """In the driver: what must be sent of a task."""
        new_source = None if task.source is self.source else task.source
        if new_source:
            self.source, self.protocols = new_source, []
        used = dict.fromkeys(case.protocol for case in task.cases)
        new_protocols = [each for each in used if each not in self.protocols]
        self.protocols += new_protocols
        cases = [(self.protocols.index(case.protocol), case.replicate) for case in task.cases]
        return Handover(new_source, new_protocols, cases, task.limits, task.statistics_code)

    def unpack(self, sent: Handover) -> Task:
        """In the worker: the task that was packed."""
        if sent.new_source:
            self.source, self.protocols = sent.new_source, []
        assert self.source is not None
        self.protocols += sent.new_protocols
        cases = [CaseId(self.protocols[place], replicate) for place, replicate in sent.cases]
        return Task([], self.source, cases, sent.limits, sent.statistics_code)
