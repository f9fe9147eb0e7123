"""Running a batch through a command: write the job, watch the command, read the results."""

import dataclasses
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from enrichbench.base.digests import checksum, digest
from enrichbench.model import CaseOutcome, Knowledge, PValueTable, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.registry.records import Container, Method
from enrichbench.runtimes.job_reader import read_case, read_versions, status_file
from enrichbench.runtimes.job_writer import write_job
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
    names = knowledge.sets.names
    with owned_folder() as root, _kept_folder(launch, settings, knowledge) as kept:
        folders = make_folders(root, launch.container)._replace(kept=kept)
        untestable = write_job(folders.job, method, settings, knowledge, batch)
        with launch.launcher.start(launch.image, launch.container, folders, limits) as running:
            end = _watch(running, folders.out, len(untestable), limits.seconds)
            log = running.log()[-LOG_CHARACTERS:]
        if end.status is Status.OK:
            end = Exit(Status.FAILED, "the command ended without writing this case's status")
        unfinished = CaseOutcome.without_result(end.status, len(names), end.message)
        outcomes = [
            read_case(folders.out, case, names, reasons, method.returns == "score")
            if _finished(folders.out, case)
            else unfinished
            for case, reasons in enumerate(untestable, start=1)
        ]
        logged = [x if x.status.final else dataclasses.replace(x, log=log) for x in outcomes]
        return PValueTable(logged, read_versions(folders.out))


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


def _watch(running: Running, out: Path, n_cases: int, seconds: float) -> Exit:
    """Wait for the end. Each finished case renews the time allowed."""
    waiting = set(range(1, n_cases + 1))
    deadline = time.monotonic() + seconds
    while (end := running.poll()) is None:
        if done := {case for case in waiting if _finished(out, case)}:
            waiting -= done
            deadline = time.monotonic() + seconds
        if time.monotonic() > deadline:
            return Exit(Status.TIMEOUT, f"no case finished in {seconds:g} s; raise --timeout")
        time.sleep(POLL_SECONDS)
    return end
