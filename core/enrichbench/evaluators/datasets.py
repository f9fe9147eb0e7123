"""Results dataset by dataset, and the checks of the datasets themselves."""

import numpy as np
import pandas as pd

from enrichbench.evaluators import scores
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.implementations import lone_cases
from enrichbench.evaluators.tidy import grid, kept, ratio
from enrichbench.model import ALPHA


@evaluator()
def dataset_scores(evidence: Evidence) -> pd.DataFrame:
    """Each method's scores on each dataset. Those of a case without any p-value are empty."""
    true, called = evidence.true(), evidence.observed < ALPHA
    counted, tested = (
        scores.negatives(evidence, true),
        np.sum(~np.isnan(evidence.observed), axis=-1),
    )
    observed = {
        "tpr": ratio(np.sum(called & true, axis=-1), true.sum(axis=1)),
        "found": ratio(np.sum(scores.discoveries(evidence.observed) & true, -1), true.sum(axis=1)),
        "called": called.mean(axis=-1),
        "rank_score": scores.own_merit(evidence, true),
    }
    table = grid(
        {"method": evidence.methods, "dataset": evidence.datasets},
        disease=evidence.diseases,
        true_sets=true.sum(axis=1),
        tested=tested,
        **{name: np.where(tested > 0, values, np.nan) for name, values in observed.items()},
        **{
            x.column("fpr"): ratio(*scores.null_calls(evidence, x.name, counted))
            for x in evidence.nulls()
        },
    )
    seconds = lone_cases(evidence).groupby(["method", "dataset"])["cpu_seconds"].mean()
    return table.join(seconds, on=["method", "dataset"])


@evaluator("known")
def reproducibility(evidence: Evidence) -> pd.DataFrame:
    """The overlap of the sets called in two studies of one disease."""
    a, b = np.nonzero(np.triu(evidence.same_disease & ~evidence.same_study, 1))
    called = (evidence.observed < ALPHA).astype(float)
    shared, sizes = (called @ called.transpose(0, 2, 1))[:, a, b], called.sum(axis=-1)
    table = grid(
        {"method": evidence.methods, "disease": evidence.diseases[a]},
        dataset=evidence.datasets[a],
        other=evidence.datasets[b],
        shared=shared.astype(int),
        jaccard=ratio(shared, sizes[:, a] + sizes[:, b] - shared),
        simpson=ratio(shared, np.minimum(sizes[:, a], sizes[:, b])),
    )
    ran = np.sum(~np.isnan(evidence.observed), axis=-1) > 0
    return kept(table, (ran[:, a] & ran[:, b]).ravel())


@evaluator()
def dataset_checks(evidence: Evidence) -> pd.DataFrame:
    """How much signal each dataset has, and how many of its samples sit with the other group."""
    return evidence.context.get("checks", pd.DataFrame())


@evaluator()
def flagged_samples(evidence: Evidence) -> pd.DataFrame:
    """Samples that sit with the other group. They are flagged and never relabelled."""
    return evidence.context.get("flagged", pd.DataFrame())
