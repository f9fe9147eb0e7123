"""Declaring evaluators."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from enrichbench.base.modules import values_in
from enrichbench.evaluators.evidence import Evidence


@dataclass(frozen=True)
class Evaluator:
    """Makes the table `name`, if the run has all of `protocols`, each a name or a role."""

    name: str
    function: Callable[[Evidence], pd.DataFrame]
    protocols: tuple[str, ...]

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    def applies(self, evidence: Evidence) -> bool:
        roles = {each.role for each in evidence.records if each.name in evidence.protocols}
        return set(self.protocols) <= {*evidence.protocols, *roles}

    def __call__(self, evidence: Evidence) -> pd.DataFrame:
        return evidence.once(self.function)


def evaluator(*protocols: str) -> Callable[[Callable[[Evidence], pd.DataFrame]], Evaluator]:
    """Mark a function of the `Evidence` that returns a tidy table, named after the function.

    Parameters
    ----------
    *protocols
        The names or roles (`null`, `planted`, `known`) of the protocols that must have run.

    Examples
    --------
    >>> @evaluator("known")
    ... def calls(evidence):
    ...     return {"method": evidence.methods, "calls": (evidence.observed < 0.05).sum((1, 2))}
    """
    return lambda function: Evaluator(function.__name__, function, protocols)


def built_in_evaluators() -> dict[str, Evaluator]:
    """The evaluators of every module in this package, by name."""
    return {value.name: value for value in values_in(__package__) if isinstance(value, Evaluator)}
