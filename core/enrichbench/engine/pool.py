"""Worker processes that are reused from task to task, and killed when one goes wrong."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace

import loky
import psutil

from enrichbench.engine.executor import Executor
from enrichbench.engine.handover import Handover, Held
from enrichbench.engine.task import Finished, RunnableMethod, Task
from enrichbench.model import PValueTable, Status
from enrichbench.registry.records import Native
from enrichbench.runtimes.command import Launch, remove_orphans
from enrichbench.runtimes.launchers.base import ONE_THREAD, Launcher

POLL_SECONDS = 0.2
# Left to itself glibc hands large arrays back to the kernel, and each new one then faults its
# pages in again, which costs more than the arithmetic on them.
KEEP_HEAP = {"MALLOC_MMAP_THRESHOLD_": str(32 * 1024**2), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
# loky would quietly replace a worker that has grown, whose memory would then go unwatched.
NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e18"}
# In a worker process, the one task whose cases it holds, and that task's dataset.
_current_task: list[Task] = []
_held = Held()


def usable_cores() -> int:
    """The cores that affinity and control groups leave to this process."""
    return int(loky.cpu_count())


class Pool(Executor):
    """Computes in worker processes on this machine. Each starts when it is first needed."""

    def __init__(self, jobs: int) -> None:
        self._workers = [Worker() for _ in range(jobs)]
        self._launchers: set[Launcher] = set()

    def map(self, tasks: Sequence[Task]) -> Iterator[Finished]:
        for task in tasks:
            for runnable in task.runnables:
                runners = (each.runner for each in (runnable, *runnable.members))
                self._launchers.update(
                    each.launcher for each in runners if isinstance(each, Launch)
                )
        # A run that was killed may have left containers and job folders behind.
        remove_orphans(self._launchers)
        return _map_tasks(tasks, self._workers)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        remove_orphans(self._launchers)


def _map_tasks(tasks: Iterable[Task], workers: Sequence["Worker"]) -> Iterator[Finished]:
    waiting = iter(tasks)
    finished: list[Finished] = []
    while True:
        for worker in workers:
            if worker.running:
                continue
            # Once no task waits, an idle worker takes over half of what another has yet to do.
            if task := next(waiting, None) or max(workers, key=Worker.backlog).give_up_half():
                worker.start(task)
        # Handing results over only now keeps the workers busy while they are stored.
        yield from finished
        if not (busy := [worker for worker in workers if worker.running]):
            return
        wait([worker.future for worker in busy], POLL_SECONDS, FIRST_COMPLETED)
        finished = [result for worker in busy if (result := worker.poll())]


class Worker:
    """One process in an executor of its own, so that its death touches no other task.

    loky starts a fresh interpreter on every system, and unlike multiprocessing does not run the
    user's script again, so scripts need no `__main__` guard.
    """

    def __init__(self) -> None:
        self.running: RunnableMethod | None = None
        self.future: Future[PValueTable] = Future()
        self._rest: Task
        self._executor: loky.ProcessPoolExecutor | None = None
        self._pid: Future[int] = Future()
        self._started: float | None = None
        self._held = Held()

    def start(self, task: Task, resume: bool = False) -> None:
        """Begin with the task's first method. To `resume` is to keep the cases that it has made.

        Methods are sent one by one, so that each has its own limits and loses no other's table.
        """
        if self._executor is None:
            environment = ONE_THREAD | KEEP_HEAP | NO_RESTARTS
            self._executor = loky.ProcessPoolExecutor(
                1, initializer=_set_up_worker, initargs=(os.getpid(),), env=environment
            )
            self._pid = self._executor.submit(os.getpid)
            resume, self._held = False, Held()
        self.running, self._started = task.runnables[0], None
        self._rest = replace(task, runnables=task.runnables[1:])
        new_task = None if resume else self._held.pack(task)
        try:
            self.future = self._executor.submit(_run, self.running, new_task)
        except loky.BrokenProcessPool:
            self.stop()
            self.start(task)

    def backlog(self) -> int:
        """How many methods of its task have yet to start."""
        return len(self._rest.runnables) if self.running else 0

    def give_up_half(self) -> Task | None:
        """Hand over half of the backlog as a task for another worker, if there is any."""
        if not self.backlog():
            return None
        self._rest, given = self._rest.halves()
        return given

    def poll(self) -> Finished | None:
        """The running method's table if it has ended, in which case the next one is started."""
        task, runnable = self._rest, self.running
        assert runnable is not None
        try:
            if not self.future.done():
                self._enforce_limits(task, runnable)
                return None
            table = self.future.result()
        except LimitPassed as passed:
            table = task.without_result(runnable, *passed.args)
            self.stop()
        except Exception as error:
            log = f"{error}\n{error.__cause__}"
            table = task.without_result(runnable, Status.FAILED, _cause(error), log)
            self.stop()
        self.running = None
        if task.runnables:
            self.start(task, resume=True)
        return Finished(task, runnable, table)

    def stop(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _enforce_limits(self, task: Task, runnable: RunnableMethod) -> None:
        # The time that a process takes to start is not the method's.
        if self._pid.done() and not self._pid.exception():
            self._started = self._started or time.monotonic()
            _check_limits(self._pid.result(), self._started, task, runnable)


class LimitPassed(Exception):
    """A method took too much time or memory. The arguments are its cases' status and message."""


def _check_limits(pid: int, started: float, task: Task, runnable: RunnableMethod) -> None:
    """Raise `LimitPassed` if the worker's Python method is over its time or memory."""
    if not isinstance(runnable.runner, Native):
        # A command is watched by its launcher, which keeps the cases that it has finished.
        return
    # Each labelling that calibrates a method counts as a case.
    runs = len(task.cases) + runnable.config.calibrate
    if time.monotonic() - started > task.limits.seconds * runs:
        message = f"took over {task.limits.seconds:g} s a case; raise --timeout"
        raise LimitPassed(Status.TIMEOUT, message)
    with contextlib.suppress(psutil.Error):
        if psutil.Process(pid).memory_info().rss > task.limits.memory:
            raise LimitPassed(Status.OUT_OF_MEMORY, "stopped at the memory limit; raise --memory")


def _run(runnable: RunnableMethod, new_task: Handover | None) -> PValueTable:
    """What a worker process does. It holds one task's cases at a time, for all its methods."""
    if new_task is not None:
        _current_task[:] = [_held.unpack(new_task)]
    task, started = _current_task[0], time.monotonic()
    runnable.load()
    table = task.run(runnable)
    # A quick method may end before the driver looks, and the limits hold for it too.
    _check_limits(os.getpid(), started, task, runnable)
    return table


def _cause(error: BaseException) -> str:
    if isinstance(error, loky.process_executor.TerminatedWorkerError):
        return "the worker process died: it crashed, or the system killed it"
    return f"{type(error).__name__}: {error}"


def _set_up_worker(driver: int) -> None:
    """Leave Ctrl-C to the driver, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A method's own pools start as they would in a script, and not in loky's slower way.
    multiprocessing.set_start_method(None, force=True)
    threading.Thread(target=_end_with, args=(psutil.Process(driver),), daemon=True).start()


def _end_with(driver: psutil.Process) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        while driver.is_running() and driver.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()
    os._exit(1)
