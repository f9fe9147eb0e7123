"""Calling a Python method."""

import contextlib
import dataclasses
import io
import sys
import traceback
from collections.abc import Iterable, Iterator

import numpy as np

from enrichbench.base.clock import work_clock
from enrichbench.base.errors import Skip
from enrichbench.model import CaseOutcome, Floats, PValueTable, Result, Status
from enrichbench.model.pvalues import NO_P_VALUES, NO_SCORE, before_calibration
from enrichbench.needs.inputs import Inputs
from enrichbench.needs.table import NEEDS, available, untestable
from enrichbench.registry.records import Method, Native
from enrichbench.runtimes import per_case
from enrichbench.stats.kernels import watch_compiler

UNDEFINED = "its p-value is undefined on these data"
LOG_CHARACTERS = 20_000


def run_native(method: Method, native: Native, batch: Iterable[Inputs]) -> PValueTable:
    """Call a method once for each part of the batch or, if it is `per_case`, for each case."""
    if "numba" in sys.modules:
        # The time that compiling takes is not counted as the method's.
        watch_compiler()
    outcomes: list[CaseOutcome] = []
    for inputs in batch:
        for part in _case_by_case(inputs) if native.per_case else [inputs]:
            outcomes += _call_safely(method, native, part)
    return PValueTable(outcomes)


def _case_by_case(inputs: Inputs) -> Iterator[Inputs]:
    return (dataclasses.replace(inputs, cases=[case]) for case in inputs.cases)


def _call_safely(method: Method, native: Native, inputs: Inputs) -> list[CaseOutcome]:
    """Call the method, and turn whatever it raises into outcomes. Its prints go to the log."""
    printed, n_sets = io.StringIO(), len(inputs.knowledge.sets)
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            return _call(method, native, inputs)
    except Skip as skip:
        # A method declines the whole of the call, so its cases are not tried one by one.
        message = str(skip) or "the method declined"
        return [CaseOutcome.without_result(Status.SKIPPED, n_sets, message)] * len(inputs.cases)
    except (Exception, SystemExit) as error:
        status = Status.OUT_OF_MEMORY if isinstance(error, MemoryError) else Status.FAILED
        message = f"{type(error).__name__}: {error}"
        log = (printed.getvalue() + traceback.format_exc())[-LOG_CHARACTERS:]
    if len(inputs.cases) > 1:
        # One odd case must not take the others with it, or results would depend on the batch.
        return [
            each
            for single in _case_by_case(inputs)
            for each in _call_safely(method, native, single)
        ]
    return [CaseOutcome.without_result(status, n_sets, message, log)]


def _call(method: Method, native: Native, inputs: Inputs) -> list[CaseOutcome]:
    """Call the method, and check its answer against the contract."""
    reasons = untestable(method, inputs)
    returns_scores = method.returns == "score"
    arguments = {
        need: NEEDS[need].per_case(inputs) if native.per_case else getattr(inputs, need)
        for need in available(method, inputs)
    }
    settings = {name: inputs.settings[name] for name in method.own_settings}
    start = work_clock.now()
    # Empty sets divide by zero; their results are masked below.
    with np.errstate(divide="ignore", invalid="ignore"):
        answer = native.function(**arguments, **settings)
    seconds = (work_clock.now() - start) / len(inputs.cases)

    if native.per_case:
        answer = per_case.result(answer, inputs, "statistic" if returns_scores else "p_value")
    if not isinstance(answer, Result):
        answer = Result(statistic=answer) if returns_scores else Result(answer)
    p, statistic = (_shaped(each, inputs.sets.shape) for each in (answer.p, answer.statistic))
    if returns_scores:
        p = before_calibration(statistic)
    elif np.isnan(p).all() and np.isfinite(statistic).any():
        gave_reasons = any(reason != per_case.NOT_RETURNED for reason in answer.untested)
        if not gave_reasons:
            raise ValueError(NO_P_VALUES)
    # The first reason that applies to a set is the one that it keeps.
    for reason, mask in answer.untested.items():
        reasons[(reasons == "") & mask] = reason
    reasons[(reasons == "") & np.isnan(p)] = NO_SCORE if returns_scores else UNDEFINED
    # A tail too small for a float is still not zero.
    p = np.where(p == 0, np.finfo(float).tiny, p)
    names = inputs.knowledge.sets.names
    return [
        CaseOutcome.checked(p[case], statistic[case], reasons[case], names, seconds)
        for case in range(len(p))
    ]


def _shaped(values: Floats | None, shape: tuple[int, int]) -> Floats:
    """The values as cases by sets. One row stands for every case, and None for no values."""
    array = np.full(shape, np.nan) if values is None else np.asarray(values, dtype=float)
    if array.shape not in (shape, shape[1:], (1, shape[1])):
        raise ValueError(f"returned an array of shape {array.shape}, not cases by sets {shape}")
    return np.broadcast_to(array, shape)
