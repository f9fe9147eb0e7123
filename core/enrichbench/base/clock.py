"""CPU time of a method's own work, apart from one-off preparation and compilation."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager


def _cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


class WorkClock:
    """A CPU clock that stands still while paused. Pauses may nest."""

    def __init__(self) -> None:
        self._depth = 0
        self._paused_at = 0.0
        self._excluded = 0.0

    def now(self) -> float:
        """CPU seconds of this process and its ended children, without the pauses."""
        return (self._paused_at if self._depth else _cpu_seconds()) - self._excluded

    def pause(self) -> None:
        if not self._depth:
            self._paused_at = _cpu_seconds()
        self._depth += 1

    def resume(self) -> None:
        self._depth -= 1
        if not self._depth:
            self._excluded += _cpu_seconds() - self._paused_at

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.pause()
        try:
            yield
        finally:
            self.resume()


# One for the process, as the time that it measures is the process's.
work_clock = WorkClock()
