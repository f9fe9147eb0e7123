"""What computes tasks. The other two executors are in `pool.py` and `cluster.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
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
        for task in tasks:
            # The work is done on a copy, so that its cases and gene statistics are freed after it.
            running = replace(task, shared=Memo())
            for runnable in task.runnables:
                yield Finished(task, runnable, running.run(runnable))

    def close(self) -> None:
        close_residents()
