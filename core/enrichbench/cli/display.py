"""Progress and tables in the terminal."""

import gc
import sys
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from enrichbench.base.errors import printable
from enrichbench.engine.progress import Watcher

if TYPE_CHECKING:
    import pandas as pd
    from rich.progress import Progress

LOG_EVERY_SECONDS = 30


class _Log(Watcher):
    """An occasional line, where no terminal shows a bar."""

    def __init__(self) -> None:
        self._logged = time.monotonic()
        self._done = self._total = 0

    def status(self, text: str) -> None:
        if time.monotonic() - self._logged > LOG_EVERY_SECONDS:
            self._logged = time.monotonic()
            print(printable(text), file=sys.stderr, flush=True)

    def planned(self, to_do: int, stored: int) -> None:
        self._done, self._total = 0, to_do
        print(f"{to_do:,} cases to compute, {stored:,} already stored", file=sys.stderr, flush=True)

    def finished(self, cases: int, what: str) -> None:
        self._done += cases
        self.status(f"{self._done:,} of {self._total:,} cases; {what}")


class _Bar(_Log):
    """A progress bar, for a terminal."""

    def __init__(self, bar: "Progress") -> None:
        super().__init__()
        self._bar, self._task = bar, bar.add_task("starting", total=None)

    def status(self, text: str) -> None:
        self._bar.update(self._task, description=printable(text), completed=self._done)

    def planned(self, to_do: int, stored: int) -> None:
        super().planned(to_do, stored)
        self._bar.update(self._task, total=to_do, completed=0)


def watched(function: Callable[..., "pd.DataFrame"], **arguments: object) -> "pd.DataFrame":
    """Call a command's function while its progress is shown."""
    # The libraries are loaded by now. Sparing the garbage collector their objects saves time.
    gc.freeze()
    if not sys.stderr.isatty():
        return function(**arguments, watcher=_Log())
    from rich import console, progress, table

    text = table.Column(no_wrap=True, overflow="ellipsis", ratio=1)
    with progress.Progress(
        progress.BarColumn(bar_width=20),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False, table_column=text),
        console=console.Console(stderr=True),
        transient=True,
        expand=True,
    ) as bar:
        return function(**arguments, watcher=_Bar(bar))


def print_table(
    table: "pd.DataFrame | Mapping[str, list[object]]", formats: Mapping[str, str]
) -> None:
    """Print the columns in `formats`. An empty format means text; a missing number shows as -."""
    columns = []
    for name, spec in formats.items():
        cells = [name, *(_cell(value, spec) for value in table[name])]
        width = max(map(len, cells))
        columns.append([cell.rjust(width) if spec else cell.ljust(width) for cell in cells])
    for row in zip(*columns, strict=True):
        print("  ".join(row).rstrip())


def _cell(value: object, spec: str) -> str:
    # Only NaN differs from itself.
    is_missing = value is None or value != value
    return "-" if is_missing else printable(format(value, spec))
