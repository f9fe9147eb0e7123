"""Phenotype relevance (Geistlinger et al. 2021): do sets that matter to the disease come first?"""

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import dataset_weights, pooled_share
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.scores import observed_ranks, only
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


def mean_relevance(evidence: Evidence) -> Floats:
    """Methods by resamples: the mean over datasets of the share of the optimal score."""
    score, optimum = evidence.once(_scores)
    known = optimum > 0
    shares = np.where(known, ratio(score, optimum), 0)
    weights = dataset_weights(evidence, known)
    return only(evidence.answered, pooled_share(evidence, weights, shares, known * 1.0))


@evaluator("known")
def relevance_scores(evidence: Evidence) -> pd.DataFrame:
    """Geistlinger's relevance score on each dataset, and its share of the optimal score."""
    score, optimum = evidence.once(_scores)
    axes = {"method": evidence.methods, "dataset": evidence.datasets}
    table = grid(axes, score=score, optimum=optimum, relevance=ratio(score, optimum))
    return kept(table, np.outer(evidence.answered, optimum > 0).ravel())
