"""The cut on its p-values at which a method holds its error rate."""

from collections.abc import Mapping

import numpy as np

from enrichbench.evaluators.contest import Contest
from enrichbench.model import Floats
from enrichbench.registry.records import Null


def matched_thresholds(
    contest: Contest, by_null: Mapping[str, Floats], hypothesis: Null | None = None
) -> Floats:
    """Each method's strictest threshold over the nulls.

    One is infinite if the method did not get that null, and NaN if it failed the whole of it.
    """
    strictest = np.min([by_null[each.name] for each in contest.nulls(hypothesis)], axis=0)
    return np.where(np.isinf(strictest), np.nan, strictest)


def power_thresholds(contest: Contest, by_null: Mapping[str, Floats]) -> Floats:
    """The matched thresholds, but for a self-contained method that of its own null.

    Where many genes change, random sets change too. Such a test is right to say so, and a cut that
    silenced it there would lie below every p-value that it can give.
    """
    cuts = matched_thresholds(contest, by_null)
    own = np.array([each.null == "self-contained" for each in contest.contestants])
    cuts[own] = matched_thresholds(contest, by_null, "self-contained")[own]
    return cuts
