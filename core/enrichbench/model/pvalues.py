"""The p-value table: what every runtime returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from enrichbench.model.arrays import Bools, Floats, Ids

ALPHA = 0.05
"""The level below which a p- or q-value counts as significant."""


def benjamini_hochberg(p: Floats) -> Floats:
    """q-values along the last axis. Missing p-values stay missing and do not count as tests."""
    order = np.argsort(p, axis=-1)
    tests = np.sum(~np.isnan(p), axis=-1, keepdims=True)
    scaled = np.take_along_axis(p, order, axis=-1) * tests / np.arange(1, p.shape[-1] + 1)
    q = np.empty(p.shape)
    np.put_along_axis(q, order, np.fmin.accumulate(scaled[..., ::-1], axis=-1)[..., ::-1], axis=-1)
    return np.minimum(q, 1)


class Status(StrEnum):
    """How a method's work on a case ended."""

    OK = "ok"
    SKIPPED = "skipped"
    FAILED = "failed"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out of memory"

    @property
    def final(self) -> bool:
        """Whether running the case again could not change the answer."""
        return self in (Status.OK, Status.SKIPPED)


@dataclass(frozen=True, eq=False)
class Result:
    """What a method returns when it has more to say than p-values.

    Arrays are cases by sets, or broadcast to that.

    Parameters
    ----------
    p
        The raw p-values, NaN where a set is untested. None for a method that returns a score.
    statistic
        The test's statistic, or the score.
    untested
        For each reason, a mask of the sets that it applies to. The first that applies wins.
    """

    p: Floats | None = None
    statistic: Floats | None = None
    untested: Mapping[str, Bools] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class CaseOutcome:
    """One case's row of the table. `p` is NaN exactly where `reasons` gives a reason."""

    status: Status
    p: Floats
    statistic: Floats
    reasons: Ids
    cpu_seconds: float = float("nan")
    message: str = ""
    log: str = ""

    @classmethod
    def without_result(
        cls, status: Status, n_sets: int, message: str, log: str = ""
    ) -> "CaseOutcome":
        """The outcome of a case that was skipped or failed, in which every set is untested."""
        missing = np.full(n_sets, np.nan)
        reason = message if status is Status.SKIPPED else str(status)
        reasons = np.full(n_sets, reason, dtype=object)
        return cls(status, missing, missing, reasons, message=message, log=log)

    @classmethod
    def checked(
        cls, p: Floats, statistic: Floats, reasons: Ids, names: Ids, cpu_seconds: float
    ) -> "CaseOutcome":
        """A method's answer as an outcome, or a failure if a tested set has no valid p-value."""
        untested = reasons != ""
        invalid = ~untested & ~((p >= 0) & (p <= 1))
        if invalid.any():
            first = int(np.argmax(invalid))
            message = (
                f"the p-value of {names[first]} is {p[first]}; it must lie in [0, 1], "
                "or the set must be untested with a reason"
            )
            return cls.without_result(Status.FAILED, len(names), message)
        p, statistic = np.where(untested, np.nan, [p, statistic])
        return cls(Status.OK, p, statistic, reasons, cpu_seconds)


@dataclass(frozen=True, eq=False)
class PValueTable:
    """A batch's outcomes in the order of its cases, and the versions of what computed them."""

    outcomes: Sequence[CaseOutcome]
    versions: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def without_result(
        cls, status: Status, shape: tuple[int, int], message: str, log: str = ""
    ) -> "PValueTable":
        """The table of a batch that was skipped or failed as a whole. `shape` is cases by sets."""
        return cls([CaseOutcome.without_result(status, shape[1], message, log)] * shape[0])

    @property
    def p(self) -> Floats:
        return np.array([outcome.p for outcome in self.outcomes])

    @property
    def statistic(self) -> Floats:
        return np.array([outcome.statistic for outcome in self.outcomes])

    @property
    def reasons(self) -> Ids:
        return np.array([outcome.reasons for outcome in self.outcomes], dtype=object)


NO_SCORE = "its score is undefined on these data"
NO_P_VALUES = "it gave statistics and no p-value; if it has none, declare that it returns a score"


def before_calibration(scores: Floats) -> Floats:
    """Placeholder p-values for a method that gives only scores: 1 wherever there is a score.

    As they all tie, calibration orders the labellings by the scores.
    """
    return np.where(np.isfinite(scores), 1.0, np.nan)
