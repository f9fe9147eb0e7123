"""The matched threshold: the cut on its p-values at which a method holds its error rate."""

from collections.abc import Mapping

import numpy as np

from enrichbench.evaluators.contest import Contest
from enrichbench.model import ALPHA, Floats, Ints
from enrichbench.registry.records import Null

# Stands for the p-value of a set that got none. It is below no threshold.
UNTESTED = 2.0
# P-values that agree to this many digits count as tied, so that no processor's last bit decides.
DIGITS = 7


def rounded(p: Floats) -> Floats:
    """The p-values to `DIGITS` significant digits."""
    return np.array([float(f"{x:.{DIGITS}g}") for x in p.flat]).reshape(p.shape)


def counts_up_to(null: Floats, cuts: Floats) -> Ints:
    """For each cut, how many of the null's p-values are below it or tied with it."""
    return np.searchsorted(np.sort(null, axis=None), cuts * (1 + 10.0 ** (1 - DIGITS)), "right")


def matched_threshold(cuts: Floats, counts: Floats | Ints, total: float) -> float:
    """The smallest cut that more than ALPHA of a null's p-values reach.

    A p-value passes if it is strictly below this. `counts` are from `counts_up_to`, and `total`
    is the number of the null's p-values. Without any, the threshold is NaN.
    """
    if not total:
        return np.nan
    return float(np.min(cuts[counts > int(ALPHA * total)], initial=UNTESTED))


def threshold_among(null: Floats) -> float:
    """The matched threshold when each of the null's own p-values may be the cut."""
    p = np.sort(null[~np.isnan(null)])
    return matched_threshold(p, np.arange(1, len(p) + 1), len(p))


def strictest(
    contest: Contest, by_null: Mapping[str, Floats], hypothesis: Null | None = None
) -> Floats:
    """Each method's smallest threshold over the nulls; NaN if none ran, or it failed a whole one.

    In `by_null`, a null that a method was never given has an infinite threshold.
    """
    smallest = np.min([by_null[each.name] for each in contest.nulls(hypothesis)], axis=0)
    return np.where(np.isinf(smallest), np.nan, smallest)


def power_thresholds(contest: Contest, by_null: Mapping[str, Floats]) -> Floats:
    """The strictest thresholds, except that a self-contained method has that of its own null.

    Where many genes change, random sets change too. A self-contained test is right to say so, and
    a cut that silenced it there would lie below every p-value that it can give.
    """
    cuts = strictest(contest, by_null)
    self_contained = np.array([each.null == "self-contained" for each in contest.contestants])
    cuts[self_contained] = strictest(contest, by_null, "self-contained")[self_contained]
    return cuts
