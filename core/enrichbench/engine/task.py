"""A task is some contestants on one block of a dataset's cases."""

import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from enrichbench.base.digests import digest
from enrichbench.base.errors import EnrichbenchError, Skip
from enrichbench.base.memo import Memo
from enrichbench.model import Knowledge, PValueTable, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import CaseId, Source
from enrichbench.registry import live
from enrichbench.registry.contestants import Contestant
from enrichbench.registry.fingerprint import Code, code_of, fingerprint
from enrichbench.registry.records import Native
from enrichbench.runtimes.calibrated import run_calibrated
from enrichbench.runtimes.command import Launch, run_command
from enrichbench.runtimes.launchers.base import Limits
from enrichbench.runtimes.native import run_native


@dataclass(frozen=True, eq=False)
class Entrant:
    """A contestant that is ready to run: with just the knowledge that it uses, and its runner."""

    contestant: Contestant
    knowledge: Knowledge
    runner: Native | Launch

    @cached_property
    def _code(self) -> tuple[Code, dict[Path, tuple[int, int] | None]]:
        """A native method's code, and the state of its files when that was read."""
        code = (
            code_of(self.runner.function, self.runner.files)
            if isinstance(self.runner, Native)
            else Code()
        )
        return code, {path: _stamp(path) for path in code.files}

    def require_unchanged(self) -> None:
        """A worker that read a changed file would have its results stored as the old code's."""
        for path in (path for path, stamp in self._code[1].items() if _stamp(path) != stamp):
            raise EnrichbenchError(f"{path} changed while {self.contestant.label} ran; run again")

    def load(self) -> None:
        """Make this process's copy of the code the one that was planned with."""
        live.apply(self._code[0].values)

    @cached_property
    def digest(self) -> str:
        """Stands for everything beside the cases that its p-values depend on."""
        method = self.contestant.method
        if isinstance(self.runner, Native):
            code = [self._code[0].digest, fingerprint(run_native)]
        else:
            # The job folder tells a command its method's name.
            code = [self.runner.digest, method.name, fingerprint(run_command)]
        if count := self.contestant.calibrate:
            code += [str(count), fingerprint(run_calibrated)]
        used = [self.knowledge.sets, self.knowledge.topology, self.knowledge.network]
        settings = {name: repr(value) for name, value in self.contestant.settings.items()}
        inputs = [each.digest for each in used if each is not None]
        return digest(
            code, method.needs, method.null, method.adjusts, method.gaps, settings, inputs
        )

    def key(self, source: Source) -> str:
        """What the store keeps its results on a dataset under."""
        return digest(self.digest, source.digest)


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None


@dataclass(frozen=True, eq=False)
class Task:
    """Entrants that run in turn on one worker, sharing cases and their gene statistics."""

    entrants: list[Entrant]
    source: Source
    cases: list[CaseId]
    limits: Limits
    _shared: Memo = field(default_factory=Memo, repr=False)

    def halves(self) -> tuple["Task", "Task"]:
        """The same work as two tasks, for a worker that would be idle. The first may be empty."""
        cut = len(self.entrants) // 2
        return replace(self, entrants=self.entrants[:cut]), replace(
            self, entrants=self.entrants[cut:]
        )

    def without_result(
        self, entrant: Entrant, status: Status, message: str, log: str = ""
    ) -> PValueTable:
        shape = len(self.cases), len(entrant.knowledge.sets)
        return PValueTable.without_result(status, shape, message, log)

    def run(self, entrant: Entrant) -> PValueTable:
        """Compute one entrant's table in this process. Errors are reported in the table."""
        contestant = entrant.contestant
        try:
            entrant.load()
            made = (each.protocol.case(self.source, each.replicate) for each in self.cases)
            cases = self._shared.get("cases", lambda: list(made))
            batch = Inputs(cases, entrant.knowledge, contestant.settings, self._shared).by_matrix()
            if contestant.calibrate:
                return run_calibrated(
                    partial(self._call, entrant), batch, contestant.calibrate, contestant.saturates
                )
            return self._call(entrant, batch)
        except Skip as skip:
            return self.without_result(entrant, Status.SKIPPED, str(skip))
        except Exception as error:
            message = f"{type(error).__name__}: {error}"
            return self.without_result(entrant, Status.FAILED, message, traceback.format_exc())

    def _call(self, entrant: Entrant, batch: Iterable[Inputs]) -> PValueTable:
        method, settings = entrant.contestant.method, entrant.contestant.settings
        if isinstance(entrant.runner, Native):
            return run_native(method, entrant.runner, batch)
        return run_command(entrant.runner, method, settings, entrant.knowledge, batch, self.limits)


class Finished(NamedTuple):
    """One entrant's share of a task, done."""

    task: Task
    entrant: Entrant
    table: PValueTable
