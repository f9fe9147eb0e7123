"""Calls and ranks on the real data."""

import numpy as np

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.rank_tests import ranks
from enrichbench.model import ALPHA, Bools, Floats
from enrichbench.stats.adjust import benjamini_hochberg


def has_truth(true: Bools) -> Bools:
    """Which datasets have any true set."""
    return true.sum(axis=1) > 0


def observed_ranks(evidence: Evidence, ties: str = "average") -> Floats:
    """Each set's rank on the real data, with missing ones last; methods by datasets by sets."""
    p = evidence.ordering
    return ranks(np.nan_to_num(p, nan=1) if evidence.scoring.missing_as_one else p, ties)


def sets_beaten(evidence: Evidence) -> Floats:
    """How many tested sets rank behind each set, with a half for a tie; 0 for an untested set."""
    tested = ~np.isnan(evidence.ordering)
    return np.where(tested, tested.sum(axis=-1, keepdims=True) - ranks(evidence.ordering), 0)


def directions(evidence: Evidence) -> tuple[Floats, Floats]:
    """The targets that go the known way, and those whose way is known; methods by datasets.

    Only a method whose statistic has a direction is counted. An untested target counts as wrong.
    """
    table = evidence.context["datasets"].reindex(columns=["sign"])
    expected = table["sign"].fillna(0).to_numpy(float)[:, None] * evidence.of_kind("target")
    signed = np.array([each.signed for each in evidence.contestants])
    if not (expected.any() and signed.any()):
        nothing = np.zeros(evidence.observed.shape[:2])
        return nothing, nothing
    statistics = evidence.of_observed(evidence.statistics)
    # A setting such as `mixed` can take the sign from a statistic that usually has one.
    counted = (signed & np.any(statistics < 0, axis=(1, 2)))[:, None]
    right_way, directed = np.sum(statistics * expected > 0, axis=-1), np.sum(expected != 0, axis=1)
    return np.where(counted, right_way, 0.0), np.where(counted, directed, 0.0)


def discoveries(p: Floats) -> Bools:
    """The sets with q < ALPHA. Untested ones count as tests, or omitting sets would earn calls."""
    return benjamini_hochberg(np.nan_to_num(p, nan=1)) < ALPHA


def smallest_p(p: Floats, chosen: Bools) -> Floats:
    """Each case's smallest p-value among the chosen sets, of which an untested one has p = 1."""
    return np.fmin.reduce(p[..., chosen], axis=-1, initial=1.0)
