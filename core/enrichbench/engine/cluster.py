"""The same tasks on a Dask cluster. Dask moves them about; a local worker runs each one."""

import contextlib
import multiprocessing
import pickle
import threading
import uuid
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

import cloudpickle

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.executor import Executor
from enrichbench.engine.pool import Pool
from enrichbench.engine.progress import Watcher
from enrichbench.engine.task import Finished, RunnableMethod, Task
from enrichbench.model import PValueTable, Status
from enrichbench.protocols.base import CaseId, Source

CONNECT_SECONDS = 20
TASKS_PER_THREAD = 3
_thread = threading.local()


class Cluster(Executor):
    """Computes on the workers of a Dask scheduler. Dask repeats the tasks of a worker that dies."""

    def __init__(self, address: str, watcher: Watcher) -> None:
        self._address = address
        self._watcher = watcher

    def map(self, tasks: Sequence[Task]) -> Iterator[Finished]:
        try:
            import distributed
        except ImportError:
            raise EnrichbenchError(
                "--scheduler needs Dask: pip install 'enrichbench[dask]'"
            ) from None
        try:
            client = distributed.Client(self._address, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise EnrichbenchError(
                f"no Dask scheduler answers at {self._address}: {error}"
            ) from None
        with client:
            parts = _SharedParts(client)
            waiting = list(reversed(tasks))
            running: dict[Any, Task] = {}
            while waiting or running:
                threads = self._count_threads(client)
                # Few tasks are queued, so that the cluster holds only the datasets in use.
                while waiting and len(running) < TASKS_PER_THREAD * max(threads, 1):
                    _split_tasks(waiting, TASKS_PER_THREAD * threads - len(running))
                    task = waiting.pop()
                    running[parts.submit(task)] = task
                parts.keep_datasets_of([*running.values(), *waiting[-1:]])
                with contextlib.suppress(TimeoutError, distributed.client.FuturesCancelledError):
                    distributed.wait(list(running), timeout=2, return_when="FIRST_COMPLETED")
                for future in [future for future in running if future.done()]:
                    task = running.pop(future)
                    tables = self._tables(future, task)
                    yield from map(partial(Finished, task), task.runnables, tables)

    def _count_threads(self, client: Any) -> int:
        try:
            threads = sum(client.nthreads().values())
        except (OSError, RuntimeError):
            raise _lost(self._address) from None
        if not threads:
            self._watcher.status(f"waiting for a worker to join {self._address}")
        return threads

    def _tables(self, future: Any, task: Task) -> list[PValueTable]:
        if future.status == "cancelled":
            raise _lost(self._address)
        try:
            return future.result()
        except EnrichbenchError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            return [task.without_result(each, Status.FAILED, cause) for each in task.runnables]


def _split_tasks(waiting: list[Task], wanted: int) -> None:
    """Halve the tasks with the most methods until there are `wanted`, so that no thread is idle."""
    while len(waiting) < wanted:
        largest = max(range(len(waiting)), key=lambda index: len(waiting[index].runnables))
        if len(waiting[largest].runnables) == 1:
            return
        waiting[largest : largest + 1] = waiting[largest].halves()


def _lost(address: str) -> EnrichbenchError:
    return EnrichbenchError(f"lost the scheduler at {address}; run again to do what is left")


class _SharedParts:
    """What many tasks share is a Dask result of its own, which a worker fetches only once.

    Unlike scattered data, such a result is made again if the worker that held it dies.
    """

    def __init__(self, client: Any) -> None:
        self._client = client
        self._futures: dict[object, Any] = {}

    def submit(self, task: Task) -> Any:
        parts = [task.source, *task.runnables, *dict.fromkeys(case.protocol for case in task.cases)]
        for part in parts:
            if part in self._futures:
                continue
            key = f"{type(part).__name__.lower()}-{uuid.uuid4().hex}"
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                self._futures[part] = self._client.submit(bytes, cloudpickle.dumps(part), key=key)
        cases = [(parts.index(case.protocol), case.replicate) for case in task.cases]
        shared = [self._futures[part] for part in parts]
        plain = pickle.dumps((cases, task.limits))
        return self._client.submit(_run, version("enrichbench"), plain, *shared, pure=False)

    def keep_datasets_of(self, tasks: Sequence[Task]) -> None:
        """Let the cluster forget every other dataset."""
        used = {task.source for task in tasks}
        for source in {part for part in self._futures if isinstance(part, Source)} - used:
            del self._futures[source]


def _run(driver_version: str, plain: bytes, *shared: bytes) -> list[PValueTable]:
    """What a Dask thread does. It hands the task to a worker process, which can be killed."""
    if (own := version("enrichbench")) != driver_version:
        raise EnrichbenchError(f"a worker has enrichbench {own}, and this is {driver_version}")
    cases, limits = pickle.loads(plain)
    parts = [pickle.loads(part) for part in shared]
    runnables = [part for part in parts if isinstance(part, RunnableMethod)]
    task = Task(runnables, parts[0], [CaseId(parts[i], number) for i, number in cases], limits)
    if not hasattr(_thread, "pool"):
        # Dask marks its workers as daemons, which may have no children lest those be orphaned.
        # Ours end with their parent.
        multiprocessing.current_process().daemon = False
        _thread.pool = Pool(jobs=1)
    return [finished.table for finished in _thread.pool.map([task])]
