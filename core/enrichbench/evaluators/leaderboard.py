"""The leaderboard: a row for each contestant; and which of its differences are real."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import with_interval
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings
from enrichbench.evaluators.tidy import kept, ratio, stacked
from enrichbench.evaluators.verdicts import VERDICTS, verdicts
from enrichbench.model import Floats
from enrichbench.registry.presets import Scoring

DESCRIBED = ("family", "null", "control", "reconstruction", "ours", "published")


def score_table(methods: list[str], scores: Mapping[str, Floats]) -> pd.DataFrame:
    """A row for each method, with the scores and their intervals."""
    columns = (with_interval(name, resampled) for name, resampled in scores.items())
    return pd.DataFrame({"method": methods} | {k: v for c in columns for k, v in c.items()})


def ordering_score(board: pd.DataFrame, scoring: Scoring) -> str | None:
    """The score that orders the methods of one verdict: the first that has intervals."""
    return next((name for name in scoring.order if board[f"{name}_low"].notna().any()), None)


def leaderboard(scores: Scores) -> pd.DataFrame:
    """Every score with its 95% interval; valid methods first, and the controls last."""
    standings = scores.standings
    described = {x: [getattr(each, x) for each in standings.contestants] for x in DESCRIBED}
    table = pd.DataFrame(
        {"method": standings.methods, **described, "verdict": verdicts(standings, scores.every)}
    )
    table = table.merge(score_table(standings.methods, scores.every)).join(_effort(standings))
    merit = ordering_score(table, standings.scoring)
    keys = [table["control"], table["verdict"].map(VERDICTS.index)]
    keys += [-table[merit], table["method"]] if merit else [table["method"]]
    order = pd.concat(keys, axis=1, ignore_index=True)
    return table.loc[order.sort_values(list(order.columns)).index].reset_index(drop=True)


def collection_scores(scores: Scores) -> pd.DataFrame:
    """The leaderboard of each collection by itself."""
    standings = scores.standings
    parts = [
        pd.DataFrame({"collection": name, **leaderboard(Scores(standings.on(rows)))})
        for name, rows in standings.collections.items()
        if name
    ]
    return stacked(parts)


def paired_differences(scores: Scores) -> pd.DataFrame:
    """Each score of one method minus another's; they are `apart` if the interval excludes 0."""
    a, b = np.triu_indices(len(scores.standings.methods), 1)
    return differences(scores, a.tolist(), b.tolist())


def differences(scores: Scores, a: list[int], b: list[int]) -> pd.DataFrame:
    names = np.array(scores.standings.methods, dtype=object)
    parts = []
    for score, resampled in scores.every.items():
        pairs = pd.DataFrame({"score": score, "method": names[a], "other": names[b]})
        table = pairs.assign(**with_interval("difference", resampled[a] - resampled[b]))
        table["apart"] = (table["difference_low"] > 0) | (table["difference_high"] < 0)
        parts.append(kept(table, table["difference"].notna()))
    return stacked(parts)


def _effort(standings: Standings) -> pd.DataFrame:
    def total(name: str, protocols: list[str] = standings.protocols) -> Floats:
        return np.sum([standings.counts(each, name) for each in protocols], axis=0)

    def seconds(protocols: list[str]) -> Floats:
        return ratio(*(total(name, protocols).sum(axis=1) for name in ("cpu_seconds", "timed")))

    counts = {x: total(x).sum(axis=1).astype(int) for x in ("cases", "skipped", "failed")}
    covered = total("tested") / standings.panel.rows["sets"].to_numpy()
    return pd.DataFrame(
        {
            "coverage": ratio(covered.sum(axis=1), counts["cases"]),
            "cpu_seconds": seconds([standings.headline("known").name]),
            "cpu_seconds_batch": seconds([each.name for each in standings.nulls()]),
            **counts,
        }
    )
