"""The leaderboard: a row for each contestant; and which of its differences are real."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enrichbench.evaluators import relevance, spike_in
from enrichbench.evaluators.bootstrap import with_interval
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.scores import other_sensitivities, scores_against
from enrichbench.evaluators.tidy import kept, stacked
from enrichbench.model import Floats


def resampled_scores(evidence: Evidence) -> dict[str, Floats]:
    """Each score as methods by resamples; NaN for a method without the p-values that it needs."""
    scores = scores_against(evidence, evidence.true()) | other_sensitivities(
        evidence, evidence.true()
    )
    for each in evidence.of_role("planted"):
        scores[each.column("power")] = spike_in.power(evidence, each)
        scores[each.column("auc")] = spike_in.auc(evidence, each)
    return scores | {"relevance": relevance.mean_relevance(evidence)}


def score_table(evidence: Evidence, scores: Mapping[str, Floats]) -> pd.DataFrame:
    """A row for each method, with the scores and their intervals."""
    columns = (with_interval(name, resampled) for name, resampled in scores.items())
    return pd.DataFrame(
        {"method": evidence.methods} | {k: v for c in columns for k, v in c.items()}
    )


@evaluator()
def leaderboard(evidence: Evidence) -> pd.DataFrame:
    """Every score with its 95% interval; methods by specific gain, then the controls."""
    described = {"label", "family", "null", "control", "reconstruction"}
    table = pd.DataFrame([each.model_dump(include=described) for each in evidence.contestants])
    table = table.rename(columns={"label": "method"})
    table = table.merge(score_table(evidence, evidence.once(resampled_scores)), on="method")
    table = table.join(_effort(evidence), on="method")
    order = ["control", "specific_gain", "power", "method"]
    return table.sort_values(order, ascending=[True, False, False, True], ignore_index=True)


@evaluator()
def paired_differences(evidence: Evidence) -> pd.DataFrame:
    """Each score of one method minus another's; they are `apart` if the interval excludes 0."""
    a, b = np.triu_indices(len(evidence.methods), 1)
    names = np.array(evidence.methods, dtype=object)
    parts = []
    for score, resampled in evidence.once(resampled_scores).items():
        pairs = pd.DataFrame({"score": score, "method": names[a], "other": names[b]})
        table = pairs.assign(**with_interval("difference", resampled[a] - resampled[b]))
        table["apart"] = (table["difference_low"] > 0) | (table["difference_high"] < 0)
        parts.append(kept(table, table["difference"].notna()))
    return stacked(parts)


def _effort(evidence: Evidence) -> pd.DataFrame:
    cases = evidence.context["cases"]
    marked = cases.assign(
        coverage=cases["tested"] / len(evidence.sets),
        skipped=cases["status"] == "skipped",
        failed=~cases["status"].isin(["ok", "skipped"]),
    )
    return marked.groupby("method").agg(
        coverage=("coverage", "mean"),
        cpu_seconds=("cpu_seconds", "mean"),
        cases=("status", "size"),
        skipped=("skipped", "sum"),
        failed=("failed", "sum"),
    )
