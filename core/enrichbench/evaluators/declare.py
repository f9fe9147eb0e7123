"""Declaring evaluators."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from enrichbench.base.modules import values_in
from enrichbench.evaluators.evidence import Evidence


@dataclass(frozen=True)
class Evaluator:
    """Writes the table `name`, if the run has all of `protocols`."""

    name: str
    function: Callable[[Evidence], pd.DataFrame]
    protocols: tuple[str, ...]

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    def applies(self, evidence: Evidence) -> bool:
        return set(self.protocols) <= set(evidence.protocols)

    def __call__(self, evidence: Evidence) -> pd.DataFrame:
        return evidence.once(self.function)


def evaluator(*protocols: str) -> Callable[[Callable[[Evidence], pd.DataFrame]], Evaluator]:
    """Mark a function of the evidence that returns a tidy table, named after the function."""
    return lambda function: Evaluator(function.__name__, function, protocols)


def built_in_evaluators() -> dict[str, Evaluator]:
    """Those of every module in this package."""
    return {value.name: value for value in values_in(__package__) if isinstance(value, Evaluator)}
