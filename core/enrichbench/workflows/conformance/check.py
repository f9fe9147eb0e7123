"""`check`: the conformance suite."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

import pandas as pd

from enrichbench.base.labels import parse_label
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.progress import Watcher
from enrichbench.registry.contestants import Choice, resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.records import Method
from enrichbench.workflows.conformance import world
from enrichbench.workflows.conformance.examiner import Examiner
from enrichbench.workflows.conformance.probes import first_probes, further_probes
from enrichbench.workflows.conformance.verdicts import Verdict, first_verdicts, further_verdicts
from enrichbench.workflows.options import ExecutionOptions, execution_of

SECONDS_A_CASE = 120
# Enough for a calibrated p-value to pass 0.05.
LABELLINGS = 39


@heeding_offline
def check(
    method: Choice,
    *,
    isolated: bool = True,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Try a method on simulated data; return `method`, `check`, `outcome`, `detail` and `log`.

    Parameters
    ----------
    method
        A label, a file or an `@method` function.
    isolated
        If false, the method runs in this process, where a debugger reaches it.
    watcher, **execution
        As in `run`.

    Examples
    --------
    >>> set(enrichbench.check("fisher")["outcome"]) <= {"pass", "warning", "fail", "skipped"}
    True
    """
    how = execution_of(execution, jobs=1, timeout=SECONDS_A_CASE)
    choices = method if isinstance(method, str) else [method]
    rows = []
    for contestant in resolve(choices, discover(), [world.NETWORK]):
        if "calibrate" not in parse_label(contestant.label)[1]:
            contestant = replace(contestant, calibrate=min(contestant.calibrate, LABELLINGS))
        examiner = Examiner(contestant, how, isolated, watcher or Watcher())
        for name, verdict in _verdicts(contestant.method, examiner):
            rows.append((contestant.label, name, *verdict))
    return pd.DataFrame(rows, columns=["method", "check", *Verdict._fields])


def _verdicts(method: Method, examiner: Examiner) -> Iterator[tuple[str, Verdict]]:
    answers = examiner.ask(first_probes())
    first = dict(first_verdicts(answers))
    yield from first.items()
    if any(verdict.outcome == "fail" for verdict in first.values()):
        yield "all others", Verdict("skipped", "they wait until the contract is kept")
    else:
        yield from further_verdicts(method, answers | examiner.ask(further_probes(method)))


def assert_conforms(method: Choice, **options: Any) -> pd.DataFrame:
    """Raise an `AssertionError` that explains each failure of `check`, or return its table.

    Parameters
    ----------
    method, **options
        As in `check`.

    Examples
    --------
    >>> table = enrichbench.assert_conforms("fisher", isolated=False)
    """
    __tracebackhide__ = True
    table = check(method, **options)
    failures = [
        f"{row['method']}, {row['check']}: {row['detail']}\n{row['log']}".rstrip()
        for row in table[table["outcome"] == "fail"].to_dict("records")
    ]
    if failures:
        raise AssertionError("\n".join(failures))
    return table
