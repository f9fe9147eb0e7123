"""The leaderboard: a row for each method; and which of its differences are real."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from enrichbench.base.digests import digest
from enrichbench.evaluators.bootstrap import with_interval
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings, Tally
from enrichbench.evaluators.tidy import kept, ratio, stacked
from enrichbench.evaluators.verdicts import GENES_ONLY, UNKNOWN, VERDICTS, checks_of, verdicts
from enrichbench.model import Floats
from enrichbench.output.manifest import ContestantRecord

MAIN_SCORE = "identified"
# Methods that agree in these are taken as identical. Ranks are not among them, as the last bit of
# a p-value can break a tie.
TELLING_MEASURES = ("tested", "called", "p", "smallest_p", "discovering")


def score_table(methods: list[str], scores: Mapping[str, Floats]) -> pd.DataFrame:
    """A row for each method, with the scores and their intervals."""
    columns: dict[str, object] = {"method": methods}
    for name, resampled in scores.items():
        columns |= with_interval(name, resampled)
    return pd.DataFrame(columns)


def described(contestants: Sequence[ContestantRecord]) -> pd.DataFrame:
    """The columns that say what each method is."""
    return pd.DataFrame(
        {
            "method": each.label,
            "family": each.family,
            "null": each.null,
            "control": not each.is_rival,
            "reconstruction": each.reconstruction,
            "ours": each.ours,
            "published": each.published,
        }
        for each in contestants
    )


def leaderboard(scores: Scores) -> pd.DataFrame:
    """Every score with its 95% interval, in tiers by `identified`, with the controls last."""
    standings = scores.standings
    table = described(standings.contestants)
    table = table.join(verdicts(standings.contestants, checks_of(scores), scores.panel.has_samples))
    table = table.merge(score_table(standings.methods, scores.every)).join(_effort(standings))
    table["note"] = ""
    return ranked(table, scores.every, standings.scoring.order, answer_digests(standings))


def ordering_score(board: pd.DataFrame, order: Sequence[str]) -> str | None:
    """The first score of `order` that can order the board.

    `identified` can if any method has it, as its tiers show the noise. Others need intervals.
    """
    for name in order:
        if board[name if name == MAIN_SCORE else f"{name}_low"].notna().any():
            return name
    return None


def ranked(
    table: pd.DataFrame, scores: Mapping[str, Floats], order: Sequence[str], answers: Sequence[str]
) -> pd.DataFrame:
    """The table's rows in the leaderboard's order, with the columns `tier` and `same_as`.

    Where `identified` does not decide, methods go by verdict and then by the next score of
    `order`. `answers` has a digest for each row, which is equal for identical methods.
    """
    in_tiers = ordering_score(table, order) == MAIN_SCORE
    keys = [table["control"]]
    if in_tiers:
        keys.append(-table[MAIN_SCORE].round(12))
    # An old scorecard has no verdict if it passes all the checks that it has the measures for.
    unfaulted = (table["verdict"] == UNKNOWN) & table["any_discovery"].notna()
    keys.append(table["verdict"].where(~unfaulted, GENES_ONLY).map(VERDICTS.index))
    if next_score := ordering_score(table, [name for name in order if name != MAIN_SCORE]):
        keys.append(-table[next_score])
    sorting = pd.concat([*keys, table["method"]], axis=1, ignore_index=True)
    table = table.assign(same_as=answers).loc[sorting.sort_values(list(sorting.columns)).index]

    rivals = table.index[~table["control"] & table[MAIN_SCORE].notna() & in_tiers]
    tiers = pd.Series(_tiers(scores[MAIN_SCORE][rivals]), rivals, dtype=float)
    table.insert(list(table.columns).index("verdict"), "tier", tiers)
    first = table.groupby(["same_as", "control"])["method"].transform("first")
    table["same_as"] = first.where(first != table["method"], "")
    return table.reset_index(drop=True)


def _tiers(resampled: Floats) -> list[int]:
    """Going down the list, a new tier starts at the first method that the tier's best one beats."""
    tiers, tier, leader = [], 1, 0
    for index in range(len(resampled)):
        if beats(resampled[leader], resampled[index]):
            tier, leader = tier + 1, index
        tiers.append(tier)
    return tiers


def beats(first: Floats, second: Floats) -> bool:
    """Whether the paired 95% interval of the first's lead over the second lies above 0."""
    return bool(with_interval("lead", (first - second)[None])["lead_low"][0] > 0)


def answer_digests(standings: Standings) -> list[str]:
    """For each method, a digest that it shares only with methods that gave the same p-values."""

    def of_tally(tally: Tally) -> str:
        arrays = [
            own[name].astype(float)
            for own in tally.measures.values()
            for name in TELLING_MEASURES
            if name in own
        ]
        return digest(*(x[~np.isnan(x)] for x in arrays))

    # Without p-values on both real and null cases, equal measures could be chance.
    known = standings.answered(standings.headline("known").name)
    nulls = np.any([standings.answered(each.name) for each in standings.nulls()], axis=0)
    return [
        digest(*map(of_tally, tallies)) if comparable else label
        for label, tallies, comparable in zip(
            standings.methods, standings.tallies, known & nulls, strict=True
        )
    ]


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
    first, second = np.triu_indices(len(scores.standings.methods), 1)
    return differences(scores, first.tolist(), second.tolist())


def differences(scores: Scores, first: list[int], second: list[int]) -> pd.DataFrame:
    """The rows of `paired_differences` for these pairs of methods, given by their places."""
    names = np.array(scores.standings.methods, dtype=object)
    parts = []
    for score, resampled in scores.every.items():
        pairs = pd.DataFrame({"score": score, "method": names[first], "other": names[second]})
        table = pairs.assign(**with_interval("difference", resampled[first] - resampled[second]))
        table["apart"] = (table["difference_low"] > 0) | (table["difference_high"] < 0)
        parts.append(kept(table, table["difference"].notna()))
    return stacked(parts)


def _effort(standings: Standings) -> pd.DataFrame:
    """Each method's coverage, times and counts of cases."""

    def total(name: str, protocols: Sequence[str] = standings.protocols) -> Floats:
        return np.sum([standings.counts(each, name).sum(axis=1) for each in protocols], axis=0)

    nulls = [each.name for each in standings.nulls()]
    tested = np.sum([standings.counts(each, "tested") for each in standings.protocols], axis=0)
    covered = tested / standings.panel.rows["sets"].to_numpy()
    return pd.DataFrame(
        {
            "coverage": ratio(covered.sum(axis=1), total("cases")),
            "cpu_seconds": ratio(total("cpu_seconds_alone"), total("timed_alone")),
            "cpu_seconds_batch": ratio(
                total("cpu_seconds", nulls) - total("cpu_seconds_alone", nulls),
                total("timed", nulls) - total("timed_alone", nulls),
            ),
            **{name: total(name).astype(int) for name in ("cases", "skipped", "failed")},
        }
    )
