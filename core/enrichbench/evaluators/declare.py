"""Declaring evaluators."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from enrichbench.base.modules import values_in
from enrichbench.evaluators.evidence import Evidence


@dataclass(frozen=True)
class Evaluator:
    """A function that makes one of a run's tables. `@evaluator` makes these.

    Attributes
    ----------
    name
        The table's name, and that of its file in `tables/`.
    function
        Takes the `Evidence`, and returns the table.
    protocols
        The names or roles of the protocols that must have run.
    """

    name: str
    function: Callable[[Evidence], pd.DataFrame]
    protocols: tuple[str, ...]

    @property
    def summary(self) -> str:
        """The first line of the function's docstring."""
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    def applies(self, evidence: Evidence) -> bool:
        """Tell whether a run has what this evaluator needs.

        Parameters
        ----------
        evidence
            The run's results.

        Returns
        -------
        bool
            Whether all of `protocols` ran.
        """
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

    Returns
    -------
    callable
        A decorator, which turns the function into an `Evaluator`.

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
