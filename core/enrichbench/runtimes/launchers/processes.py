"""A command as a tree of processes on this machine, watched and stopped as one."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence

import psutil

from enrichbench.model import Status
from enrichbench.runtimes.launchers.base import (
    OUT_OF_MEMORY,
    POLL_SECONDS,
    Exit,
    JobFolders,
    Limits,
    Running,
    exit_of,
)
from enrichbench.runtimes.launchers.folders import orphan_folders
from enrichbench.runtimes.owners import living, owner_mark

LOG_BYTES = 64 * 1024
LEADER_FILE = "leader"
TRIAL_SECONDS = 300


@contextlib.contextmanager
def process_tree(
    command: Sequence[str], variables: Mapping[str, str], folders: JobFolders, memory: int
) -> Iterator[Running]:
    """Start a command; stop it with all its children when the block ends or `memory` is passed."""
    # In a session of its own, the tree can be killed as a group and does not hear Ctrl-C itself.
    process = subprocess.Popen(
        command,
        cwd=folders.scratch,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    tree = _Tree(process, memory)
    try:
        with contextlib.suppress(psutil.NoSuchProcess):
            (folders.job.parent / LEADER_FILE).write_text(owner_mark(psutil.Process(process.pid)))
        yield tree
    finally:
        tree.stop()


def trial_limits() -> Limits:
    """Limits for a command that only shows that it can start."""
    return Limits(TRIAL_SECONDS, psutil.virtual_memory().total)


def wait_for(trial: Running) -> Exit:
    """Wait for a command that only shows that it can start."""
    deadline = time.monotonic() + TRIAL_SECONDS
    while (end := trial.poll()) is None:
        if time.monotonic() > deadline:
            return Exit(Status.TIMEOUT, f"it took over {TRIAL_SECONDS} s to start")
        time.sleep(POLL_SECONDS)
    return end


def kill_orphan_trees() -> None:
    """Stop the commands of job folders whose owner has ended."""
    for folder in orphan_folders():
        with contextlib.suppress(OSError, psutil.Error):
            if leader := living((folder / LEADER_FILE).read_text()):
                _kill(leader.pid, [leader, *leader.children(recursive=True)])


class _Tree(Running):
    """A process and its descendants, whose memory counts together."""

    def __init__(self, process: subprocess.Popen[bytes], memory: int) -> None:
        self._process, self._memory = process, memory
        # Members are remembered, because one whose parent ends is no longer a descendant.
        self._members = {psutil.Process(process.pid)}
        self._stopped = False
        self._tail = b""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def poll(self) -> Exit | None:
        if (code := self._process.poll()) is not None:
            self.stop()
            return exit_of(code if code >= 0 else 128 - code)
        self._find_members()
        if self._resident_bytes() > self._memory:
            self.stop()
            return OUT_OF_MEMORY
        return None

    def log(self) -> str:
        return self._tail.decode(errors="replace")

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._find_members()
            _kill(self._process.pid, list(self._members))
            self._process.wait()
            self._reader.join(timeout=2)

    def _find_members(self) -> None:
        self._members = {member for member in self._members if member.is_running()}
        found: set[psutil.Process] = set()
        for member in sorted(self._members, key=psutil.Process.create_time):
            if member not in found:
                with contextlib.suppress(psutil.Error):
                    found.update(member.children(recursive=True))
        self._members |= found

    def _resident_bytes(self) -> int:
        total = 0
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def _read(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as stream:
            while chunk := os.read(stream.fileno(), LOG_BYTES):
                self._tail = (self._tail + chunk)[-LOG_BYTES:]


def _kill(group: int, members: Sequence[psutil.Process]) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
    for member in members:
        with contextlib.suppress(psutil.Error):
            member.kill()
