"""The arithmetic of calibration: p-values that hold whatever a method's assumptions are.

Arrays are labellings by sets, and the real labelling is the first row. Every step treats all the
labellings alike. So if the real one is unrelated to expression, it is no more likely to stand out
than any other, which is what makes the p-values valid.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse, special

from enrichbench.model import Bools, CaseOutcome, Design, Floats, Ints, Labels, Matrix, PValueTable
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.linear import Regression
from enrichbench.stats.moderation import moderate
from enrichbench.stats.ranks import round_significant
from enrichbench.stats.resampling import same_split

# Values that agree to this many digits tie, so that rounding errors decide nothing.
DIGITS = 9
# A sampled p-value that rests on this few draws is mostly noise.
FEW_DRAWS = 4


class NullFailed(Exception):
    """A method failed under a permuted labelling, so that it cannot be calibrated."""

    def __init__(self, outcome: CaseOutcome) -> None:
        self.outcome = outcome


def calibrate(
    observed: CaseOutcome,
    null: Sequence[CaseOutcome],
    labellings: Labels,
    design: Design,
    floor: float,
) -> "Calibration":
    """Judge `observed` among the `null` outcomes under `labellings` of the `design`'s samples.

    A labelling that splits the samples as the real one does is left out.
    """
    others = np.flatnonzero(~same_split(labellings, design)).tolist()
    return among(observed, [null[index] for index in others], floor, 1 / design.n_splits)


def among(
    observed: CaseOutcome, null: Sequence[CaseOutcome], floor: float, least: float = 0.0
) -> "Calibration":
    """Judge `observed` among `null` outcomes with which it is exchangeable.

    `floor` and `least` are as in `Calibration`. Raises `NullFailed` if any of the outcomes failed.
    """
    table = PValueTable([observed, *null])
    # Leaving out the labellings that fail could leave out just the extreme ones.
    if failed := [each for each in table.outcomes if not each.status.final]:
        raise NullFailed(failed[0])
    return Calibration(table.p, table.statistic, floor, least)


def sampling_floor(settings: Mapping[str, Any]) -> float:
    """The p-value below which a sampling method's statistic says more than its p-value does."""
    draws = settings.get("permutations")
    return FEW_DRAWS / draws if isinstance(draws, int) and draws > 0 else 0.0


def by_strength(
    outcomes: Sequence[CaseOutcome], matrix: Matrix, labellings: Labels, members: sparse.csr_array
) -> list[CaseOutcome]:
    """The outcomes with each set's mean squared t, under their labellings, as the statistic.

    A statistic such as GSEA's running sum has a ceiling, which a strong shift reaches under any
    labelling that resembles the real one. The mean squared t breaks those ties. The p-values stay
    exact, as they do under any way of ordering the labellings that treats them alike.
    """
    values = DifferentialExpression(matrix).expression
    values = np.nan_to_num(values - np.nanmean(values, axis=1, keepdims=True))
    t = moderate(Regression(values, matrix.design).fit(labellings)).t
    strength = (members @ t**2).T / np.maximum(np.diff(members.indptr), 1)
    return [replace(each, statistic=row) for each, row in zip(outcomes, strength, strict=True)]


def rank_p(p: Floats, statistic: Floats, floor: float = 0.0) -> Floats:
    """The share of a set's labellings that are at least as extreme: an exact p-value.

    The smaller p-value is the more extreme. Among equal ones, and below `floor`, it is the larger
    absolute statistic. Labellings under which the set is untested are left out.
    """
    known = np.isfinite(statistic)
    floored = np.maximum(p, np.where(known, floor, 0) + np.finfo(float).tiny)
    # From here on the arrays are sets by labellings. The last key is the first to sort by.
    keys = np.array([-np.abs(np.where(known, statistic, 0)).T, np.log(floored).T], order="C")
    keys = round_significant(keys, DIGITS)
    order = np.lexsort(keys)
    ordered = np.take_along_axis(keys, order[None], axis=2)
    # Labellings that tie all get the place of the last of them.
    places = np.tile(np.arange(1.0, len(p) + 1), (p.shape[1], 1))
    ties_with_next = np.all(ordered[..., :-1] == ordered[..., 1:], axis=0)
    places[:, :-1][ties_with_next] = np.inf
    last_of_tie = np.minimum.accumulate(places[:, ::-1], axis=1)[:, ::-1]
    ranks = np.empty(places.shape)
    np.put_along_axis(ranks, order, last_of_tie, axis=1)
    return np.where(np.isnan(p), np.nan, ranks.T / np.maximum(np.sum(~np.isnan(p), axis=0), 1))


class Calibration:
    """Exact p-values, refined with a pooled null where they reach their floor.

    With N labellings, a set's most extreme one has the exact p-value 1/N. That labelling is called
    the set's winner here, and its lead is how far it stands out, in units of the spread of the
    set's other labellings. The winners of all sets are ranked by their leads, and one among the top
    share s of them gets the p-value s/N. Such a p-value is valid on average over the sets, which is
    what a false discovery rate needs.

    Parameters
    ----------
    p, statistic
        The method's own p-values and statistics, labellings by sets.
    floor
        The p-value below which labellings are ordered by their statistic; see `sampling_floor`.
    least
        The smallest p-value that the design allows. No result is below it.

    Attributes
    ----------
    exact
        The result of `rank_p`.
    """

    def __init__(
        self, p: Floats, statistic: Floats, floor: float = 0.0, least: float = 0.0
    ) -> None:
        self._least = least
        self.exact = rank_p(p, statistic, floor)
        # If several labellings reach the smallest p-value, that is the least that the method can
        # give, and only its statistic shows how far a winner leads.
        floored = np.maximum(np.nan_to_num(p, nan=1), floor)
        saturated = np.sum(floored.min(axis=1) <= floored.min() * (1 + 1e-9)) > 2
        self._by_statistic = bool(saturated and np.isfinite(statistic).any())
        self._winners, self._leads = self._find_winners(p, statistic, self.exact)
        self._pool = np.sort(self._leads[self._winners.any(axis=0)])

    @property
    def p(self) -> Floats:
        """The calibrated p-values, labellings by sets."""
        return np.maximum(self._pooled, self._least)

    @cached_property
    def _pooled(self) -> Floats:
        share = self._as_far_ahead(self._leads) / max(len(self._pool), 1)
        return np.where(self._winners, self.exact * share, self.exact)

    def q(self, row: int) -> Floats:
        """Benjamini and Hochberg's q-values, raised to the share of labellings with one as small.

        So the chance of any q <= x under the null is at most x, however the sets overlap.
        """
        q = benjamini_hochberg(self._pooled[row])
        as_small = np.searchsorted(self._smallest_q, q * (1 + 1e-9), side="right")
        return np.maximum(np.maximum(q, as_small / len(self.exact)), self._least)

    @cached_property
    def _smallest_q(self) -> Floats:
        """Each labelling's smallest q-value, sorted."""
        return np.sort(np.fmin.reduce(benjamini_hochberg(self._pooled), axis=1))

    def _as_far_ahead(self, leads: Floats) -> Ints:
        """How many winners have at least each of these leads."""
        return len(self._pool) - np.searchsorted(self._pool, leads)

    def _find_winners(self, p: Floats, statistic: Floats, exact: Floats) -> tuple[Bools, Floats]:
        """Which labelling is each set's winner, if it has one, and each set's lead."""
        tested = ~np.isnan(p)
        # A set that some labellings leave untested has a null of another size, so is not pooled.
        winners = (exact * len(p) < 1.5) & tested.all(axis=0) & (len(p) > 2)
        others = max(len(p) - 1, 1)
        if self._by_statistic:
            values = np.where(np.isfinite(statistic), statistic, 0)
            values = values - np.sum(values, axis=0, where=~winners) / others
            least_spread = 1e-12
        else:
            values = special.ndtri(np.maximum(np.where(tested, p, 1), np.finfo(float).tiny) / 2)
            # A set that is nearly always at p = 1 has no spread, and any blip would lead by far.
            least_spread = 1.0
        spread = np.sqrt(np.sum(values**2, axis=0, where=~winners) / others)
        leads = np.abs(np.sum(values, axis=0, where=winners)) / np.maximum(spread, least_spread)
        return winners, round_significant(leads, DIGITS)
