"""Calls and ranks on the real data."""

import numpy as np

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.rank_tests import ranks
from enrichbench.model import ALPHA, Bools, Floats
from enrichbench.stats.adjust import benjamini_hochberg


def has_truth(true: Bools) -> Bools:
    return true.sum(axis=1) > 0


def observed_ranks(evidence: Evidence, ties: str = "average") -> Floats:
    """Each set's rank on the real data, with missing ones last; methods by datasets by sets."""
    p = evidence.ordering
    return ranks(np.nan_to_num(p, nan=1) if evidence.scoring.missing_as_one else p, ties)


def directions(evidence: Evidence) -> tuple[Floats, Floats]:
    """The targets that go the known way, and those whose way is known; methods by datasets.

    Only a method whose statistic has a direction is asked. An untested target counts as wrong.
    """
    table = evidence.context["datasets"].reindex(columns=["sign"])
    expected = table["sign"].fillna(0).to_numpy(float)[:, None] * evidence.of_kind("target")
    signed = np.array([each.signed for each in evidence.contestants])
    if not (expected.any() and signed.any()):
        return (np.zeros(evidence.observed.shape[:2]),) * 2
    statistics = evidence.of_observed(evidence.statistics)
    # A setting such as `mixed` can take the sign from a statistic that usually has one.
    asked = (signed & np.any(statistics < 0, axis=(1, 2)))[:, None] * 1.0
    return asked * np.sum(statistics * expected > 0, axis=-1), asked * np.sum(expected != 0, axis=1)


def discoveries(p: Floats) -> Bools:
    """The sets with q < ALPHA. Untested ones count as tests, or omitting sets would earn calls."""
    return benjamini_hochberg(np.nan_to_num(p, nan=1)) < ALPHA


def leads(p: Floats, true: Bools) -> Floats:
    """[i, j]: how many more sets the true sets of i beat in its own result than in that of j.

    Whatever is untested counts against the method: a comparison that is missing in i is lost, and
    one that is missing in j alone is taken as won there.
    """
    tested = ~np.isnan(p)
    counts, mask, own = tested.sum(axis=1), tested.astype(float), true & tested
    # Ranks are multiples of a half, so their sums are exact and equal orderings lead by exactly 0.
    beaten = np.where(tested, counts[:, None] - ranks(p), 0)
    in_both, missing_in_other = own @ mask.T, counts[:, None] - mask @ mask.T
    only_own = own.sum(axis=1, keepdims=True) - in_both
    there = true @ beaten.T + in_both * missing_in_other + only_own * (counts[:, None] - 1)
    return np.sum(beaten * true, axis=1)[:, None] - there
