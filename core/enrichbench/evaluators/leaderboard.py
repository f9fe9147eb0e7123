"""The leaderboard: a row for each contestant; and which of its differences are real."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enrichbench.evaluators import relevance, spike_in
from enrichbench.evaluators.bootstrap import with_interval
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.implementations import batched_cases, lone_cases
from enrichbench.evaluators.scores import any_discovery, other_sensitivities, scores_against
from enrichbench.evaluators.tidy import kept, stacked
from enrichbench.evaluators.verdicts import VERDICTS, verdicts
from enrichbench.model import Floats

# Whatever ignores the groups gains nothing on either, however many sets it calls.
ORDERING = ("specific_gain", "power")


def resampled_scores(evidence: Evidence) -> dict[str, Floats]:
    """Each score as methods by resamples; NaN for a method without the p-values that it needs."""
    true = evidence.true()
    scores = scores_against(evidence, true) | other_sensitivities(evidence, true)
    by_null = [any_discovery(evidence, each.name) for each in evidence.nulls()]
    scores["any_discovery"] = np.fmax.reduce(by_null)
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


def ordering_score(board: pd.DataFrame) -> str | None:
    """The score that orders the methods of one verdict: the first that has intervals."""
    return next((name for name in ORDERING if board[f"{name}_low"].notna().any()), None)


@evaluator()
def leaderboard(evidence: Evidence) -> pd.DataFrame:
    """Every score with its 95% interval; valid methods first, and the controls last."""
    described = {"label", "family", "null", "control", "reconstruction"}
    table = pd.DataFrame([each.model_dump(include=described) for each in evidence.contestants])
    table = table.rename(columns={"label": "method"})
    scores = evidence.once(resampled_scores)
    table["verdict"] = verdicts(evidence, scores)
    table = table.merge(score_table(evidence, scores), on="method")
    table = table.join(_effort(evidence), on="method")
    merit = ordering_score(table)
    keys = [table["control"], table["verdict"].map(VERDICTS.index)]
    keys += [-table[merit], table["method"]] if merit else [table["method"]]
    order = pd.concat(keys, axis=1, ignore_index=True)
    return table.loc[order.sort_values(list(order.columns)).index].reset_index(drop=True)


@evaluator()
def paired_differences(evidence: Evidence) -> pd.DataFrame:
    """Each score of one method minus another's; they are `apart` if the interval excludes 0."""
    a, b = np.triu_indices(len(evidence.methods), 1)
    return differences(evidence, a.tolist(), b.tolist())


def differences(evidence: Evidence, a: list[int], b: list[int]) -> pd.DataFrame:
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
        lone=lone_cases(evidence)["cpu_seconds"],
        batched=batched_cases(evidence)["cpu_seconds"],
        coverage=cases["tested"] / len(evidence.sets),
        skipped=cases["status"] == "skipped",
        failed=~cases["status"].isin(["ok", "skipped"]),
    )
    return marked.groupby("method").agg(
        coverage=("coverage", "mean"),
        cpu_seconds=("lone", "mean"),
        cpu_seconds_batch=("batched", "mean"),
        cases=("status", "size"),
        skipped=("skipped", "sum"),
        failed=("failed", "sum"),
    )
