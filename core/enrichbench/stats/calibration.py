"""A method's results under many labellings into p-values that hold whatever its assumptions.

Arrays are labellings by sets. Every step treats all labellings alike, so if the observed one is
unrelated to expression, its row is as likely to stand out as any other. That is the whole proof.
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
    """Judge `observed`, which becomes row 0, among the outcomes under other `labellings`."""
    others = np.flatnonzero(~same_split(labellings, design)).tolist()
    return among(observed, [null[index] for index in others], floor, 1 / design.n_splits)


def among(
    observed: CaseOutcome, null: Sequence[CaseOutcome], floor: float, least: float = 0.0
) -> "Calibration":
    """Judge `observed`, which becomes row 0, among outcomes with which it is exchangeable."""
    table = PValueTable([observed, *null])
    # Leaving out the labellings that fail could leave out just the extreme ones.
    if failed := next((each for each in table.outcomes if not each.status.final), None):
        raise NullFailed(failed)
    return Calibration(table.p, table.statistic, floor, least)


def sampling_floor(settings: Mapping[str, Any]) -> float:
    """The p-value below which a sampling method's statistic says more than its p-value does."""
    draws = settings.get("permutations")
    return FEW_DRAWS / draws if isinstance(draws, int) and draws > 0 else 0.0


def by_strength(
    outcomes: Sequence[CaseOutcome], matrix: Matrix, labellings: Labels, members: sparse.csr_array
) -> list[CaseOutcome]:
    """The outcomes with each set's mean squared t, under their labellings, as the statistic.

    A running sum is bounded, and a strong shift fills it under any labelling that resembles the
    true one. This tells them apart, and is as exact as any other order of the labellings.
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
    keys = np.array([-np.abs(np.where(known, statistic, 0)).T, np.log(floored).T], order="C")
    keys = round_significant(keys, DIGITS)
    order = np.lexsort(keys)
    ordered = np.take_along_axis(keys, order[None], axis=2)
    places = np.tile(np.arange(1.0, len(p) + 1), (p.shape[1], 1))
    places[:, :-1][np.all(ordered[..., :-1] == ordered[..., 1:], axis=0)] = np.inf
    ranks = np.empty(places.shape)
    last_of_tie = np.minimum.accumulate(places[:, ::-1], axis=1)[:, ::-1]
    np.put_along_axis(ranks, order, last_of_tie, axis=1)
    return np.where(np.isnan(p), np.nan, ranks.T / np.maximum(np.sum(~np.isnan(p), axis=0), 1))


class Calibration:
    """Exact p-values, and a pooled null for what lies below their floor.

    A set's record is the one labelling that beats all its others, and has the exact p-value 1/N.
    Its lead is how far it stands out, in units of that set's own spread. Records of all sets are
    then ranked by their lead, and one in the top share s of them gets s/N. Such a p-value is
    valid on average over the sets, which is what a false discovery rate needs. No result is
    below `least`, the smallest that the design allows.
    """

    def __init__(
        self, p: Floats, statistic: Floats, floor: float = 0.0, least: float = 0.0
    ) -> None:
        self._least = least
        self.exact = rank_p(p, statistic, floor)
        # If several labellings reach the smallest p-value, the method has run out of them.
        floored = np.maximum(np.nan_to_num(p, nan=1), floor)
        saturated = np.sum(floored.min(axis=1) <= floored.min() * (1 + 1e-9)) > 2
        self._by_statistic = bool(saturated and np.isfinite(statistic).any())
        self._records, self._leads = self._find_records(p, statistic, self.exact)
        self._pool = np.sort(self._leads[self._records.any(axis=0)])
        self._floor = floor

    @property
    def p(self) -> Floats:
        return np.maximum(self._pooled, self._least)

    @cached_property
    def _pooled(self) -> Floats:
        share = self._as_far_ahead(self._leads) / max(len(self._pool), 1)
        return np.where(self._records, self.exact * share, self.exact)

    def q(self, row: int) -> Floats:
        """Benjamini and Hochberg's q-values, raised to the share of labellings with one as small.

        So the chance of any q <= x under the null is at most x, however the sets overlap.
        """
        q = benjamini_hochberg(self._pooled[row])
        as_small = np.searchsorted(self._smallest_q, q * (1 + 1e-9), side="right")
        return np.maximum(np.maximum(q, as_small / len(self.exact)), self._least)

    def outsider_p(self, p: Floats, statistic: Floats) -> Floats:
        """The p-value that a set with other data would get among these, in its first labelling."""
        exact = rank_p(p, statistic, self._floor)
        records, leads = self._find_records(p, statistic, exact)
        pooled = (self._as_far_ahead(leads) + 1) / (len(self._pool) + 1) / len(self.exact)
        return np.where(records[0], pooled, exact[0])

    @cached_property
    def _smallest_q(self) -> Floats:
        return np.sort(np.fmin.reduce(benjamini_hochberg(self._pooled), axis=1))

    def _as_far_ahead(self, leads: Floats) -> Ints:
        return len(self._pool) - np.searchsorted(self._pool, leads)

    def _find_records(self, p: Floats, statistic: Floats, exact: Floats) -> tuple[Bools, Floats]:
        tested = ~np.isnan(p)
        # A set that some labellings leave untested has a null of another size, so is not pooled.
        records = (exact * len(p) < 1.5) & tested.all(axis=0) & (len(p) > 2)
        others = max(len(p) - 1, 1)
        if self._by_statistic:
            values = np.where(np.isfinite(statistic), statistic, 0)
            values = values - np.sum(values, axis=0, where=~records) / others
            least_spread = 1e-12
        else:
            values = special.ndtri(np.maximum(np.where(tested, p, 1), np.finfo(float).tiny) / 2)
            # A set that is nearly always at p = 1 has no spread, and any blip would lead by far.
            least_spread = 1.0
        spread = np.sqrt(np.sum(values**2, axis=0, where=~records) / others)
        leads = np.abs(np.sum(values, axis=0, where=records)) / np.maximum(spread, least_spread)
        return records, round_significant(leads, DIGITS)
