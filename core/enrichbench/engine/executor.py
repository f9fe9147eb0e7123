"""What computes tasks. The other two executors are in `pool.py` and `cluster.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Self

from enrichbench.base.memo import Memo
from enrichbench.engine.task import Finished, Task
from enrichbench.runtimes.resident import close_residents


class Executor(ABC):
    """Computes tasks somewhere. Leaving its `with` block stops whatever it has started."""

    @abstractmethod
    def map(self, tasks: Sequence[Task]) -> Iterator[Finished]:
        """Each method's table on each task, as they finish. A method's failure is in its table."""

    def close(self) -> None:  # noqa: B027
        """Stop any processes."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class InProcess(Executor):
    """Computes in the calling process, for work that takes less time than starting a worker.

    It cannot stop a Python method at a limit on time or memory, and does not survive a crash.
    """

    def map(self, tasks: Sequence[Task]) -> Iterator[Finished]:
        # Tasks on one dataset, such as those of several collections, share its gene statistics.
        for _, of_dataset in groupby(tasks, key=lambda task: task.source):
            shared = Memo()
            for task in of_dataset:
                # The work is done on a copy, so that its cases are freed after it.
                running = replace(task, shared=shared)
                for runnable in task.runnables:
                    yield Finished(task, runnable, running.run(runnable))

    def close(self) -> None:
        close_residents()
