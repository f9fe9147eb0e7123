"""What testing hands over to the tables of an analysis."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from enrichbench.io.contrast_data import ContrastData
from enrichbench.model import CaseOutcome
from enrichbench.registry.contestants import MethodConfig
from enrichbench.workflows.analysis.assessment import Assessment
from enrichbench.workflows.analysis.recommendation import compare


@dataclass(frozen=True, eq=False)
class Answer:
    """What one method says of one contrast and one collection.

    Attributes
    ----------
    config
        The method and its settings.
    outcome
        Its own p-values and statistics, for each set that could be tested.
    assessment
        Its calibrated p-values, its error rates and power on these data, and the smallest
        p-value that calibration could give.
    trusted
        Why the `analyze` preset takes the method's p-values as they are. Empty for other methods.
    """

    config: MethodConfig
    outcome: CaseOutcome
    assessment: Assessment
    trusted: str = ""

    @property
    def ran(self) -> bool:
        """Whether the method tested any set."""
        return not np.isnan(self.outcome.p).all()


@dataclass(frozen=True, eq=False)
class Answers:
    """Every method's answer for one contrast and one collection, in the order of the methods."""

    contrast: ContrastData
    collection: str
    by_method: list[Answer]

    def compared(self, tested: Mapping[str, int]) -> list[dict[str, Any]]:
        """A row for each method, which has `tested` so many sets, by its label."""
        return compare(
            [each.config for each in self.by_method],
            {each.config.label: each.assessment for each in self.by_method},
            tested,
            {each.config.label: each.trusted for each in self.by_method if each.trusted},
        )
