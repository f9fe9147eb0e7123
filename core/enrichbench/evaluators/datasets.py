"""Results dataset by dataset, and the checks of the datasets themselves."""

import numpy as np
import pandas as pd

from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.tidy import grid, kept, ratio
from enrichbench.model import ALPHA


@evaluator()
def dataset_scores(evidence: Evidence) -> pd.DataFrame:
    """Each method's scores on each dataset. Those of a case without any p-value are empty."""
    standings = standings_of(evidence)
    true, hits, found, called, tested = (
        standings.counts(evidence.headline("known").name, name)
        for name in ("true", "hits", "found", "called", "tested")
    )
    observed = {
        "tpr": ratio(hits, true),
        "found": ratio(found, true),
        "called": called / len(evidence.sets),
        "rank_score": Scores(standings).merits,
    }
    table = grid(
        {"method": evidence.methods, "dataset": evidence.datasets},
        disease=evidence.diseases,
        true_sets=evidence.true().sum(axis=1),
        tested=tested.astype(int),
        **{name: np.where(tested > 0, values, np.nan) for name, values in observed.items()},
        **{
            x.column("fpr"): ratio(*(standings.counts(x.name, k) for k in ("called", "counted")))
            for x in evidence.nulls()
        },
    )
    lone_cases = evidence.context["cases"][evidence.ran_alone]
    seconds = lone_cases.groupby(["method", "dataset"])["cpu_seconds"].mean()
    return table.join(seconds, on=["method", "dataset"])


@evaluator("known")
def reproducibility(evidence: Evidence) -> pd.DataFrame:
    """The overlap of the sets called in two studies of one disease.

    It is given as Jaccard's and as Szymkiewicz and Simpson's index.
    """
    a, b = np.nonzero(np.triu(evidence.panel.same_disease & ~evidence.panel.same_study, 1))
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
