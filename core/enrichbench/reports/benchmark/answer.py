"""The answer, in sentences computed from the leaderboard."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.evaluators.bootstrap import FEWEST_DISEASES
from enrichbench.evaluators.verdicts import (
    GENES_ONLY,
    HIGHEST_ALARMS,
    HIGHEST_RATE,
    OWN_NULL_ONLY,
    VALID,
)
from enrichbench.reports.benchmark.terms import Terms, rivals, scores_of, terms_of
from enrichbench.reports.parts import Bullets, Part, Report, Section, Text
from enrichbench.reports.tables import number
from enrichbench.reports.words import joined, verb

SECTION = Section("The answer")
FINDS = {
    "found": "true pathways at q < 0.05",
    "tpr": "true pathways at p < 0.05",
    "power": "planted pathways",
}


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    board = report.table("leaderboard")
    split = report.manifest.options.get("split")
    controls, published = int(board["control"].sum()), len(report.manifest.published)
    yield Text(
        f"{counted(len(board) - controls, 'method')} and {counted(controls, 'control')} on "
        f"{counted(report.whole['datasets']['dataset'].nunique(), 'dataset')} and "
        f"{counted(len(report.whole['sets']), 'pathway')}. "
        + (f"This is the suite's {split} half. " if split else "")
        + (f"{published} rows come from published scorecards. " if published else "")
        + report.manifest.options.get("note", "")
    )
    yield Bullets(
        sentences(board, report.tables.get("paired_differences"), terms_of(report)), "answer"
    )


def sentences(board: pd.DataFrame, differences: pd.DataFrame | None, terms: Terms) -> list[str]:
    """The findings of a run, the most important first."""
    methods, rates = rivals(board), scores_of(board, terms.rates)
    holding = methods[methods["verdict"] == VALID]
    lines = [_error_rates(methods, {x: terms.rates[x] for x in rates})] if len(methods) else []
    among = "Of the valid methods" if len(holding) else "Error rates aside"
    field = holding if len(holding) else methods
    if scores_of(field, ["identified"]):
        lines.insert(0, _identifies_best(methods, field, among, differences))
    for score in scores_of(field, tuple(FINDS)):
        lines.append(_finds_most(field, score, among, differences))
    lines += [_specific(methods), _noise(board, terms), _controls(board, terms), _failures(board)]
    return [line for line in lines if line]


def _error_rates(methods: pd.DataFrame, rates: dict[str, str]) -> str:
    if not rates:
        return "Error rates are unknown, since there are no p-values under shuffled labels."
    nulls = joined(f"with {label}" for label in rates.values())
    rule = (
        f"(at most {HIGHEST_RATE:g} of p-values below 0.05, and at most {HIGHEST_ALARMS:g} of "
        f"cases with any q < 0.05, {nulls})"
    )
    valid, partly = (methods[methods["verdict"] == x]["method"] for x in (VALID, OWN_NULL_ONLY))
    if len(easy := methods[methods["verdict"] == GENES_ONLY]["method"]):
        text = (
            "There are no samples to shuffle, and shuffled genes alone are too easy a null to call "
            f"a method valid. Under that null, {joined(easy, 15)} {verb('hold', len(easy))} {rule}."
        )
    elif valid.empty:
        text = f"No method is valid {rule}."
    else:
        share = f"{len(valid)} of {counted(len(methods), 'method')}"
        text = f"{share} {'is' if len(valid) == 1 else 'are'} valid {rule}: {joined(valid, 15)}."
    if len(partly):
        text += f" Only the declared null holds for {joined(partly)}."
    if len(close := methods[methods["borderline"]]["method"]):
        text += f" The verdict is borderline for {joined(close)}."
    for rate in rates:
        if len(over := methods[methods[rate] > HIGHEST_RATE]):
            worst = over.nlargest(1, rate).iloc[0]
            text += (
                f" With {rates[rate]}, {len(over)} {verb('exceed', len(over))} {HIGHEST_RATE:g}; "
                f"{worst['method']} reaches {worst[rate]:.2f}."
            )
    return text


def _identifies_best(
    methods: pd.DataFrame, field: pd.DataFrame, among: str, differences: pd.DataFrame | None
) -> str:
    best = field.nlargest(1, "identified").iloc[0]
    text = f"{among}, {best['method']} identifies causes best, with {best['identified']:.2f}"
    text += _lead(field, best, "identified", differences)
    top = methods.nlargest(1, "identified").iloc[0]
    if top["identified"] > best["identified"]:
        text += f" {top['method']} has {top['identified']:.2f}, but is not valid."
    return text


def _finds_most(
    field: pd.DataFrame, score: str, among: str, differences: pd.DataFrame | None
) -> str:
    if field[score].max() == 0:
        return f"{among}, none finds any of the {FINDS[score]}."
    leaders = field[field[score] == field[score].max()]
    best = leaders.iloc[0]
    text = (
        f"{among}, {joined(leaders['method'])} {verb('find', len(leaders))} most "
        f"{FINDS[score]}: {best[score]:.0%}"
    )
    bounded = pd.notna(best[f"{score}_low"])
    if len(leaders) == 1 and bounded:
        text += f" (95% interval {best[f'{score}_low']:.0%} to {best[f'{score}_high']:.0%})"
    if len(leaders) == 1 and score == "tpr":
        text += f", while it calls {best['called']:.0%} of all pathways"
    return text + _lead(field, best, score, differences)


def _lead(
    field: pd.DataFrame, best: pd.Series, score: str, differences: pd.DataFrame | None
) -> str:
    """The end of the sentence on the best method, and another on whether its lead is real."""
    if pd.isna(best[f"{score}_low"]) or differences is None:
        return "."
    pairs = differences[(differences["score"] == score) & ~differences["apart"]]
    pairs = pairs[(pairs["method"] == best["method"]) | (pairs["other"] == best["method"])]
    rest = field[field[score] < best[score]].sort_values(score, ascending=False)["method"]
    if len(close := rest[rest.isin([*pairs["method"], *pairs["other"]])]):
        return f". The lead over {joined(close)} is within noise."
    return ". The lead over each of the rest is beyond noise." if len(rest) else "."


def _specific(methods: pd.DataFrame) -> str:
    if methods["specific_gain_low"].isna().all():
        return ""
    what = "a disease's own pathways higher than in other diseases' data, beyond noise"
    names = methods[methods["specific_gain_low"] > 0]["method"]
    return f"{joined(names) or 'No method'} {verb('rank', len(names))} {what} (specific gain)."


def _noise(board: pd.DataFrame, terms: Terms) -> str:
    bare = [
        name
        for name in scores_of(board, (*terms.rates, *FINDS))
        if board[f"{name}_low"].isna().all()
    ]
    if not bare:
        return ""
    return (
        f"Intervals need {FEWEST_DISEASES} diseases, and these results rest on fewer: any of the "
        "differences without an interval may be noise."
    )


def _controls(board: pd.DataFrame, terms: Terms) -> str:
    """Which scores a control wins, and so can be had without a good method."""
    methods, controls = rivals(board), board[board["control"]]
    if controls.empty:
        return "No control took part, so nothing shows what can be scored blind."
    wins = []
    for score in set(scores_of(methods, terms.merits)) & set(scores_of(controls, terms.merits)):
        best, rival = controls.nlargest(1, score).iloc[0], methods[score].max()
        if best[score] > rival:
            column = terms.scores[score]
            values = f"{number(best[score], column.spec)} against {number(rival, column.spec)}"
            wins.append(f"{best['method']} on “{column.heading}” ({values})")
    if wins:
        return f"A control beats every method: {joined(sorted(wins))}."
    return "No control won any score." if scores_of(methods, terms.merits) else ""


def _failures(board: pd.DataFrame) -> str:
    ways = {"failed": "failed in", "skipped": "skipped"}
    return " ".join(
        f"{joined(board[board[way] > 0]['method'])} {how} some or all cases."
        for way, how in ways.items()
        if board[way].any()
    )
