"""Phenotype relevance (Geistlinger et al. 2021): do sets that matter to the disease come first?"""

import numpy as np
import pandas as pd

from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.observed import observed_ranks
from enrichbench.evaluators.tidy import grid, kept, ratio
from enrichbench.model import Floats


def _scores(evidence: Evidence) -> tuple[Floats, Floats]:
    """The score as methods by datasets, and the best that each dataset allows.

    A set's relevance is weighted by the share of sets with a larger p-value, so ties earn nothing.
    """
    if "relevance" not in evidence.context:
        return np.zeros(evidence.observed.shape[:2]), np.zeros(len(evidence.datasets))
    relevance, sets = (
        evidence.spread(evidence.context["relevance"], "relevance"),
        len(evidence.sets),
    )
    weights = 1 - observed_ranks(evidence, "max") / sets
    return np.sum(weights * relevance, axis=-1), np.sort(relevance) @ (np.arange(sets) / sets)


def relevance_shares(evidence: Evidence) -> Floats:
    """Methods by datasets: the share of the optimal score; NaN where no relevance is known."""
    return ratio(*evidence.once(_scores))


@evaluator("known")
def relevance_scores(evidence: Evidence) -> pd.DataFrame:
    """Geistlinger's relevance score on each dataset, and its share of the optimal score.

    It sums each set's relevance, weighted by the share of sets with a larger p-value.
    """
    score, optimum = evidence.once(_scores)
    axes = {"method": evidence.methods, "dataset": evidence.datasets}
    table = grid(axes, score=score, optimum=optimum, relevance=relevance_shares(evidence))
    return kept(table, np.outer(evidence.answered, optimum > 0).ravel())
