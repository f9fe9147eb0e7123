"""Which nulls each method holds."""

from collections.abc import Mapping

import numpy as np

from enrichbench.evaluators.contest import Contest
from enrichbench.model import ALPHA, Floats

# Rates within half of the nominal level count as holding it.
HIGHEST_RATE = 1.5 * ALPHA
VALID, OWN_NULL_ONLY, LIBERAL, UNKNOWN = VERDICTS = ("valid", "own null only", "liberal", "")


def verdicts(contest: Contest, scores: Mapping[str, Floats]) -> list[str]:
    """Each method's verdict over the nulls that ran; empty if its own were not measured."""
    ran = [each for each in contest.nulls() if each.name in contest.protocols]
    found = []
    for index, contestant in enumerate(contest.contestants):
        rates = np.array([scores[each.column("fpr")][index, 0] for each in ran])
        own = rates[np.array([each in contest.own_nulls(contestant) for each in ran], dtype=bool)]
        if np.any(own > HIGHEST_RATE):
            found.append(LIBERAL)
        elif not len(own) or np.isnan(own).any():
            found.append(UNKNOWN)
        else:
            found.append(VALID if np.all(rates <= HIGHEST_RATE) else OWN_NULL_ONLY)
    return found
