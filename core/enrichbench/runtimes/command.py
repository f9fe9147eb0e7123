"""Running a batch through a command: write the job, watch the command, read the results."""

import dataclasses
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from enrichbench.base.digests import checksum, digest
from enrichbench.model import CaseOutcome, Ids, Knowledge, PValueTable, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.registry.r_files import R_DISPATCHER
from enrichbench.registry.records import Container, Method
from enrichbench.runtimes.job_reader import read_case, read_versions, status_file
from enrichbench.runtimes.job_writer import write_batch, write_job, write_knowledge
from enrichbench.runtimes.launchers.base import POLL_SECONDS, Exit, Launcher, Limits, Running
from enrichbench.runtimes.launchers.folders import (
    kept_folder,
    kit_files,
    make_folders,
    orphan_folders,
    owned_folder,
)
from enrichbench.runtimes.launchers.processes import kill_orphan_trees
from enrichbench.runtimes.native import LOG_CHARACTERS
from enrichbench.runtimes.resident import resident_for

LOOKS_PER_POLL = 10


@dataclass(frozen=True)
class Launch:
    """A container method, ready to start: `image` is what its launcher made of it."""

    launcher: Launcher
    image: str
    container: Container

    @property
    def digest(self) -> str:
        """Stands for the method's code: image, command, adapter and the kit that reads the job."""
        files = [*self.container.files, *kit_files()]
        return digest(self.image, self.container.command, [checksum(file) for file in files])


def run_command(
    launch: Launch,
    method: Method,
    settings: Mapping[str, Any],
    knowledge: Knowledge,
    batch: Iterable[Inputs],
    limits: Limits,
) -> PValueTable:
    """Run all the cases as one job. If the command dies, the cases that it finished are kept."""
    # A folder of kept work is locked for one job, so its command cannot stay for the next.
    can_stay = R_DISPATCHER in launch.container.command and not launch.container.keeps
    start_job = _resident_job if can_stay else _single_job
    names, scores = knowledge.sets.names, method.returns == "score"
    with start_job(launch, method, settings, knowledge, batch, limits) as job:
        end = _watch(job, limits.seconds)
        if end.status is Status.OK:
            end = Exit(Status.FAILED, "the command ended without writing this case's status")
        outcomes = [
            read_case(job.out, case, names, reasons, scores)
            if _finished(job.out, case)
            else CaseOutcome.without_result(end.status, len(names), end.message)
            for case, reasons in enumerate(job.untestable, start=1)
        ]
        if not all(each.status.final for each in outcomes):
            log = job.running.log()[-LOG_CHARACTERS:]
            outcomes = [x if x.status.final else dataclasses.replace(x, log=log) for x in outcomes]
        return PValueTable(outcomes, read_versions(job.out))


class _Job(NamedTuple):
    """A batch that a command is working on.

    `untestable` has each case's reasons for sets that cannot be tested. A command that stays for
    further batches makes the `done_file` where another would end.
    """

    running: Running
    out: Path
    untestable: list[Ids]
    done_file: Path | None = None


@contextmanager
def _single_job(
    launch: Launch,
    method: Method,
    settings: Mapping[str, Any],
    knowledge: Knowledge,
    batch: Iterable[Inputs],
    limits: Limits,
) -> Iterator[_Job]:
    """Start a command for this batch alone."""
    with owned_folder() as root, _kept_folder(launch, settings, knowledge) as kept:
        folders = make_folders(root, launch.container)._replace(kept=kept)
        untestable = write_job(folders.job, method, settings, knowledge, batch)
        with launch.launcher.start(launch.image, launch.container, folders, limits) as running:
            yield _Job(running, folders.out, untestable)


@contextmanager
def _resident_job(
    launch: Launch,
    method: Method,
    settings: Mapping[str, Any],
    knowledge: Knowledge,
    batch: Iterable[Inputs],
    limits: Limits,
) -> Iterator[_Job]:
    """Give the batch to a command that has served this method and knowledge, or to a new one."""
    known = [x and x.digest for x in (knowledge.sets, knowledge.network, knowledge.topology)]
    key = launch, launch.digest, method.name, method.needs, method.returns, limits.memory, *known
    start = partial(launch.launcher.start, launch.image, launch.container, limits=limits)
    with resident_for(key, launch.container, start) as resident:
        folders = resident.folders
        if resident.is_new:
            write_knowledge(folders.job, method, knowledge, contract=2)
        written = folders.job / "partial"
        written.mkdir()
        untestable = write_batch(written, method, settings, batch, binary=True)
        running = resident.submit(written)
        yield _Job(running, folders.out, untestable, resident.done_file)


@contextmanager
def _kept_folder(
    launch: Launch, settings: Mapping[str, Any], knowledge: Knowledge
) -> Iterator[Path | None]:
    """A lasting folder for this code, network and topology. One job at a time may find it empty."""
    if not launch.container.keeps:
        yield None
        return
    graphs = [each.digest for each in (knowledge.network, knowledge.topology) if each]
    # The gene list and the gene statistic change a case's inputs, and not what is kept.
    own = {name: repr(x) for name, x in settings.items() if name not in ("list", "statistic")}
    with kept_folder(digest(launch.digest, graphs, own)) as folder:
        yield folder


def remove_orphans(launchers: Iterable[Launcher] = ()) -> None:
    """Remove the jobs of ended processes, and whatever these launchers still run for them."""
    for launcher in launchers:
        launcher.remove_orphans()
    # A cache that cannot be made holds no jobs.
    with suppress(OSError):
        kill_orphan_trees()
        for folder in orphan_folders():
            shutil.rmtree(folder, ignore_errors=True)


def _finished(out: Path, case: int) -> bool:
    """Whether the case has a status. A broken link counts, so that reading it reports the fault."""
    path = status_file(out, case)
    return path.is_symlink() or path.exists()


def _watch(job: _Job, seconds: float) -> Exit:
    """Wait for the end. Each finished case renews the time allowed."""
    waiting = set(range(1, len(job.untestable) + 1))
    deadline = time.monotonic() + seconds
    while not _is_done_soon(job.done_file):
        if (end := job.running.poll()) is not None:
            return end
        if done := {case for case in waiting if _finished(job.out, case)}:
            waiting -= done
            deadline = time.monotonic() + seconds
        if time.monotonic() > deadline:
            return Exit(Status.TIMEOUT, f"no case finished in {seconds:g} s; raise --timeout")
    return Exit(Status.OK)


def _is_done_soon(done_file: Path | None) -> bool:
    """Pause between two polls of a command. A look at its file costs far less than a poll."""
    for _ in range(LOOKS_PER_POLL):
        time.sleep(POLL_SECONDS / LOOKS_PER_POLL)
        if done_file and done_file.exists():
            return True
    return False
