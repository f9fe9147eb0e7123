"""A task is some methods on one block of a dataset's cases."""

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
from enrichbench.engine.gene_statistics import share_kept_statistics
from enrichbench.io.gene_ids.species import TABLE_FILES
from enrichbench.model import Case, GeneSets, Knowledge, PValueTable, Status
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
from enrichbench.runtimes.reduced import reduced


@dataclass(frozen=True, eq=False)
class RunnableMethod:
    """A method with its settings, just the knowledge that it uses, and what runs it.

    `members` are the methods whose p-values it combines, if any.
    """

    config: MethodConfig
    knowledge: Knowledge
    runner: Native | Launch
    members: tuple["RunnableMethod", ...] = ()

    @cached_property
    def _code(self) -> tuple[Code, dict[Path, tuple[int, int] | None]]:
        """The method's code, and the state of its files when that was read."""
        if isinstance(self.runner, Native):
            code = code_of(self.runner.function, self.runner.files)
        else:
            files = self.runner.container.files
            code = Code(files=set(files), modules={x: x.read_bytes() for x in files[:1]})
        return code, {path: _stamp(path) for path in code.files}

    def __getstate__(self) -> dict[str, object]:
        """The code is read before it is sent to a worker, whose modules may have other values."""
        return vars(self) | {"_code": self._code}

    @property
    def code(self) -> Code:
        return self._code[0]

    def require_unchanged(self) -> None:
        """A worker that read a changed file would have its results stored as the old code's."""
        for member in self.members:
            member.require_unchanged()
        _, stamps = self._code
        for path, stamp in stamps.items():
            if _stamp(path) != stamp:
                raise EnrichbenchError(f"{path} changed while {self.config.label} ran; run again")

    def load(self) -> None:
        """Make this process's copy of the code the one that was planned with."""
        for each in (self, *self.members):
            live.apply(each.code.values)

    @cached_property
    def digest(self) -> str:
        """Stands for all that its p-values depend on, apart from the cases."""
        method = self.config.method
        if isinstance(self.runner, Native):
            code = [self.code.digest, fingerprint(run_native)]
        else:
            # The job folder tells a command its method's name.
            code = [self.runner.digest, method.name, fingerprint(run_command)]
        if count := self.config.calibrate:
            code += [str(count), fingerprint(run_calibrated)]
        if self.config.input != "matrix":
            code += [self.config.input, fingerprint(reduced)]
        if symbols := self.knowledge.symbols:
            code.append(code_of(symbols, tuple(TABLE_FILES.values())).digest)
        code += [method.returns, *(member.digest for member in self.members)]
        if self.members:
            code.append(fingerprint(run_combined))
        used = [self.knowledge.sets, self.knowledge.topology, self.knowledge.network]
        settings = {name: repr(value) for name, value in self.config.settings.items()}
        inputs = [each.digest for each in used if each is not None]
        return digest(
            code, method.needs, method.null, method.adjusts, method.gaps, settings, inputs
        )

    def for_sets(self, sets: GeneSets) -> "RunnableMethod":
        """The same method, and its members, on other gene sets."""
        members = tuple(each.for_sets(sets) for each in self.members)
        return replace(self, knowledge=replace(self.knowledge, sets=sets), members=members)


def _stamp(path: Path) -> tuple[int, int] | None:
    """A file's time of change and size, or None if it is gone."""
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


@dataclass(frozen=True, eq=False)
class Task:
    """Methods that run in turn in one process, on the same cases.

    `shared` keeps what they have in common, such as gene statistics and permutations.
    `statistics_code` is a digest of the code of gene statistics, if those are kept in the cache.
    """

    runnables: list[RunnableMethod]
    source: Source
    cases: list[CaseId]
    limits: Limits
    statistics_code: str | None = None
    shared: Memo = field(default_factory=Memo, repr=False)

    def halves(self) -> tuple["Task", "Task"]:
        """The same work as two tasks, for a worker that would be idle. The first may be empty."""
        middle = len(self.runnables) // 2
        first, second = self.runnables[:middle], self.runnables[middle:]
        return replace(self, runnables=first), replace(self, runnables=second)

    def without_result(
        self, runnable: RunnableMethod, status: Status, message: str, log: str = ""
    ) -> PValueTable:
        """The table of a method that gave no p-value for any of the cases."""
        shape = len(self.cases), len(runnable.knowledge.sets)
        return PValueTable.without_result(status, shape, message, log)

    def run(self, runnable: RunnableMethod) -> PValueTable:
        """Compute one method's table in this process. Errors are reported in the table."""
        try:
            if self.statistics_code:
                share_kept_statistics(self._made_cases, self.shared, self.statistics_code)
            inputs = Inputs(
                self._made_cases, runnable.knowledge, runnable.config.settings, self.shared
            )
            return self._table(runnable, inputs.by_matrix())
        except Skip as skip:
            return self.without_result(runnable, Status.SKIPPED, str(skip))
        except Exception as error:
            message = f"{type(error).__name__}: {error}"
            return self.without_result(runnable, Status.FAILED, message, traceback.format_exc())

    @cached_property
    def _made_cases(self) -> list[Case]:
        return [each.protocol.case(self.source, each.replicate) for each in self.cases]

    def _table(self, runnable: RunnableMethod, batch: Iterable[Inputs]) -> PValueTable:
        batch = reduced(batch, runnable.config.input)
        if runnable.config.calibrate:
            return run_calibrated(partial(self._raw_table, runnable), batch, runnable.config)
        return self._raw_table(runnable, batch)

    def _raw_table(self, runnable: RunnableMethod, batch: Iterable[Inputs]) -> PValueTable:
        """The method's own p-values, before any calibration."""
        method, runner = runnable.config.method, runnable.runner
        if not isinstance(runner, Native):
            settings = runnable.config.settings
            return run_command(runner, method, settings, runnable.knowledge, batch, self.limits)
        run = partial(run_native, method, runner)
        if not runnable.members:
            return run(batch)
        members = {x.config.label: partial(self._member_table, x) for x in runnable.members}
        return run_combined(run, members, batch)

    def _member_table(self, member: RunnableMethod, batch: Iterable[Inputs]) -> PValueTable:
        knowledge, settings = member.knowledge, member.config.settings
        own = (replace(inputs, knowledge=knowledge, settings=settings) for inputs in batch)
        return self._table(member, own)


class Finished(NamedTuple):
    """One method's table on one task."""

    task: Task
    runnable: RunnableMethod
    table: PValueTable
