"""R processes that stay from one batch to the next, under version 2 of the job contract.

Starting R and loading a method's packages often takes longer than a batch does. So each process of
ours keeps the last few that it has used, with the gene sets and graphs that they have read.
"""

import atexit
import shutil
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from enrichbench.base.files import cache_folder
from enrichbench.registry.records import Container
from enrichbench.runtimes.launchers.base import JobFolders, Running
from enrichbench.runtimes.launchers.folders import make_folders, owned_folder

# Each holds its packages in memory while it waits.
MOST_KEPT = 3
# The dispatcher ends after 120 idle seconds. Well before that it is no longer counted on.
MOST_IDLE_SECONDS = 60

Start = Callable[[JobFolders], AbstractContextManager[Running]]


class Resident:
    """A command that serves batches, and its folders. The command starts when it is needed."""

    def __init__(self, container: Container, start: Start) -> None:
        self._start = start
        self._root, self._process = ExitStack(), ExitStack()
        self.folders = make_folders(self._root.enter_context(owned_folder()), container)
        self._running: Running | None = None
        self._number = 0
        self._last_used = 0.0

    @property
    def is_new(self) -> bool:
        """Whether it has had no batch, and so lacks the files that all batches share."""
        return self._number == 0

    @property
    def done_file(self) -> Path:
        """The file that the command makes when it has finished the latest batch."""
        return self.folders.out / f"done-{self._number}"

    def submit(self, written: Path) -> Running:
        """Hand over a batch, which has been `written` to a folder within the job's."""
        is_stale = time.monotonic() - self._last_used > MOST_IDLE_SECONDS
        if self._running is None or is_stale or self._running.poll() is not None:
            self._process.close()
            self._number = 0
            self._running = self._process.enter_context(self._start(self.folders))
        self._number += 1
        written.rename(self.folders.job / str(self._number))
        return self._running

    def clear(self) -> None:
        """Remove the latest batch and its results."""
        shutil.rmtree(self.folders.job / str(self._number))
        self.done_file.unlink()
        for pattern in ("status-*", "pvalues-*"):
            for file in self.folders.out.glob(pattern):
                file.unlink()
        self._last_used = time.monotonic()

    def close(self) -> None:
        """Stop the command, and remove its folders."""
        with self._root:
            self._process.close()


# Those that wait for a batch, the longest unused first.
_waiting: dict[Hashable, Resident] = {}
_lock = threading.Lock()


@contextmanager
def resident_for(key: Hashable, container: Container, start: Start) -> Iterator[Resident]:
    """The waiting command of this `key`, or a new one. It is kept if it finishes its batch."""
    with _lock:
        resident = _waiting.pop(key, None) or Resident(container, start)
    with ExitStack() as closing:
        closing.callback(resident.close)
        yield resident
        # A worker is ended by a kill, and what it leaves is then looked for in the cache alone.
        if resident.done_file.exists() and resident.done_file.is_relative_to(cache_folder("jobs")):
            resident.clear()
            with _lock:
                if _waiting.setdefault(key, resident) is resident:
                    closing.pop_all()
    close_residents(keep=MOST_KEPT)


@atexit.register
def close_residents(keep: int = 0) -> None:
    """Stop the waiting commands, but for the `keep` that were used last."""
    with _lock:
        while len(_waiting) > keep:
            _waiting.pop(next(iter(_waiting))).close()
