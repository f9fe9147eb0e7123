"""A task is some contestants on one block of a dataset's cases."""

import traceback
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from enrichbench.base.digests import digest
from enrichbench.base.errors import EnrichbenchError, Skip
from enrichbench.base.memo import Memo
from enrichbench.io.bundle import GENE_TABLES
from enrichbench.model import Knowledge, PValueTable, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import CaseId, Source
from enrichbench.registry import live
from enrichbench.registry.contestants import MethodConfig
from enrichbench.registry.fingerprint import Code, code_of, fingerprint
from enrichbench.registry.records import Native
from enrichbench.runtimes.calibrated import run_calibrated
from enrichbench.runtimes.combined import run_combined
from enrichbench.runtimes.command import Launch, run_command
from enrichbench.runtimes.launchers.base import Limits
from enrichbench.runtimes.native import run_native


@dataclass(frozen=True, eq=False)
class RunnableMethod:
    """A contestant that is ready to run: with just the knowledge that it uses, and its runner."""

    contestant: MethodConfig
    knowledge: Knowledge
    runner: Native | Launch
    members: tuple["RunnableMethod", ...] = ()

    @cached_property
    def _code(self) -> tuple[Code, dict[Path, tuple[int, int] | None]]:
        """A native method's code, and the state of its files when that was read."""
        code = (
            code_of(self.runner.function, self.runner.files)
            if isinstance(self.runner, Native)
            else Code()
        )
        return code, {path: _stamp(path) for path in code.files}

    @property
    def code(self) -> Code:
        return self._code[0]

    def require_unchanged(self) -> None:
        """A worker that read a changed file would have its results stored as the old code's."""
        for member in self.members:
            member.require_unchanged()
        for path in (path for path, stamp in self._code[1].items() if _stamp(path) != stamp):
            raise EnrichbenchError(f"{path} changed while {self.contestant.label} ran; run again")

    def load(self) -> None:
        """Make this process's copy of the code the one that was planned with."""
        for each in (self, *self.members):
            live.apply(each.code.values)

    @cached_property
    def digest(self) -> str:
        """Stands for everything beside the cases that its p-values depend on."""
        method = self.contestant.method
        if isinstance(self.runner, Native):
            code = [self.code.digest, fingerprint(run_native)]
        else:
            # The job folder tells a command its method's name.
            code = [self.runner.digest, method.name, fingerprint(run_command)]
        if count := self.contestant.calibrate:
            code += [str(count), fingerprint(run_calibrated)]
        if symbols := self.knowledge.symbols:
            code.append(code_of(symbols, GENE_TABLES).digest)
        code += [method.returns, *(member.digest for member in self.members)]
        code += [fingerprint(run_combined)] if self.members else []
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
    with suppress(FileNotFoundError):
        return (status := path.stat()).st_mtime_ns, status.st_size
    return None


@dataclass(frozen=True, eq=False)
class Task:
    """Entrants that run in turn on one worker, sharing cases and their gene statistics."""

    runnables: list[RunnableMethod]
    source: Source
    cases: list[CaseId]
    limits: Limits
    _shared: Memo = field(default_factory=Memo, repr=False)

    def halves(self) -> tuple["Task", "Task"]:
        """The same work as two tasks, for a worker that would be idle. The first may be empty."""
        cut = len(self.runnables) // 2
        return replace(self, runnables=self.runnables[:cut]), replace(
            self, runnables=self.runnables[cut:]
        )

    def without_result(
        self, runnable: RunnableMethod, status: Status, message: str, log: str = ""
    ) -> PValueTable:
        shape = len(self.cases), len(runnable.knowledge.sets)
        return PValueTable.without_result(status, shape, message, log)

    def run(self, runnable: RunnableMethod) -> PValueTable:
        """Compute one entrant's table in this process. Errors are reported in the table."""
        try:
            made = (each.protocol.case(self.source, each.replicate) for each in self.cases)
            cases = self._shared.get("cases", lambda: list(made))
            inputs = Inputs(cases, runnable.knowledge, runnable.contestant.settings, self._shared)
            return self._table(runnable, inputs.by_matrix())
        except Skip as skip:
            return self.without_result(runnable, Status.SKIPPED, str(skip))
        except Exception as error:
            message = f"{type(error).__name__}: {error}"
            return self.without_result(runnable, Status.FAILED, message, traceback.format_exc())

    def _table(self, runnable: RunnableMethod, batch: Iterable[Inputs]) -> PValueTable:
        if runnable.contestant.calibrate:
            return run_calibrated(partial(self._call, runnable), batch, runnable.contestant)
        return self._call(runnable, batch)

    def _call(self, runnable: RunnableMethod, batch: Iterable[Inputs]) -> PValueTable:
        method, settings = runnable.contestant.method, runnable.contestant.settings
        if not isinstance(runnable.runner, Native):
            runner = runnable.runner
            return run_command(runner, method, settings, runnable.knowledge, batch, self.limits)
        run = partial(run_native, method, runnable.runner)
        members = {x.contestant.label: partial(self._member, x) for x in runnable.members}
        return run_combined(run, members, batch) if members else run(batch)

    def _member(self, member: RunnableMethod, batch: Iterable[Inputs]) -> PValueTable:
        own = {"knowledge": member.knowledge, "settings": member.contestant.settings}
        return self._table(member, (replace(inputs, **own) for inputs in batch))  # type: ignore[arg-type]


class Finished(NamedTuple):
    """One entrant's share of a task, done."""

    task: Task
    runnable: RunnableMethod
    table: PValueTable
