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

SECONDS_PER_CASE = 120
# Few labellings keep the check quick. These are enough for a calibrated p-value below 0.05.
LABELLINGS = 39


@heeding_offline
def check(
    method: Choice,
    *,
    isolated: bool = True,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Try a method on simulated data, to find the mistakes that are common in new methods.

    Parameters
    ----------
    method
        A name such as `"fisher"` or `"name[setting=value]"`, a Python or R file, or a function
        that is decorated with `@method`.
    isolated
        If false, the method runs in this process, where a debugger reaches it.
    watcher
        A `Watcher` that is told of the progress.
    **execution
        `timeout`, `memory`, `runtime`, `base` and `offline`, as in `run`.

    Returns
    -------
    pandas.DataFrame
        A row for each check, with the columns `method`, `check`, `outcome`, `detail` and `log`.
        The outcome is `"pass"`, `"warning"`, `"fail"` or `"skipped"`.

    Examples
    --------
    >>> set(enrichbench.check("fisher")["outcome"]) <= {"pass", "warning", "fail", "skipped"}
    True
    """
    how = execution_of(execution, jobs=1, timeout=SECONDS_PER_CASE)
    choices = method if isinstance(method, str) else [method]
    rows = []
    for config in resolve(choices, discover(), [world.NETWORK]):
        _, asked = parse_label(config.label)
        if "calibrate" not in asked:
            config = replace(config, calibrate=min(config.calibrate, LABELLINGS))
        examiner = Examiner(config, how, isolated, watcher or Watcher())
        for name, verdict in _verdicts(config.method, examiner):
            rows.append((config.label, name, *verdict))
    return pd.DataFrame(rows, columns=["method", "check", *Verdict._fields])


def _verdicts(method: Method, examiner: Examiner) -> Iterator[tuple[str, Verdict]]:
    """Each check's name and verdict. A method that breaks the contract is examined no further."""
    answers = examiner.ask(first_probes())
    first = dict(first_verdicts(answers))
    yield from first.items()
    if any(verdict.outcome == "fail" for verdict in first.values()):
        yield "all others", Verdict("skipped", "they wait until the contract is kept")
    else:
        yield from further_verdicts(method, answers | examiner.ask(further_probes(method)))


def assert_conforms(method: Choice, **options: Any) -> pd.DataFrame:
    """Run `check` in a test suite: raise an `AssertionError` that explains each failure.

    Parameters
    ----------
    method
        The method, in any form that `check` takes.
    **options
        Further arguments of `check`, such as `isolated=False`.

    Returns
    -------
    pandas.DataFrame
        The table of `check`, if no check failed.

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
