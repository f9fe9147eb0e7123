"""What methods find, against what they falsely call."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.benchmark.terms import (
    METHOD,
    NO_TRUTH,
    SCORES,
    Terms,
    rivals,
    scores_of,
    terms_of,
    with_limits,
)
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.rows import Rows, ordered
from enrichbench.reports.drawing.scatter import method_panels, name_points, points
from enrichbench.reports.drawing.sheet import DASHED, Sheet, key_height, set_scale
from enrichbench.reports.palette import series_looks
from enrichbench.reports.parts import Absent, Chart, Fold, Part, Report, Section, present
from enrichbench.reports.tables import Column, table_of

SECTION = Section("Sensitivity")
MOST_CURVES = 8
Y_LABELS = {
    "tpr": "Share of true pathways with p < 0.05",
    "power": "Share of planted pathways found (power)",
}


@SECTION.add
def against_false_positives(report: Report) -> Iterator[Part]:
    board, terms = report.table("leaderboard"), terms_of(report)
    if not (found := scores_of(board, tuple(Y_LABELS))):
        raise Absent(NO_TRUTH)
    if not (rates := scores_of(board, terms.rates)):
        raise Absent(terms.how_to_get("null", "false-positive rates"))
    yield Chart(
        "sensitivity",
        "Sensitivity against false-positive rates",
        "The best place is high up, and on or left of the dashed line at 0.05. A method on the "
        "dotted curve finds no more than it calls by chance. The horizontal axis is on a "
        "square-root scale. Faint lines are 95% intervals.",
        present(with_limits(board, found[0], *rates).dropna(subset=found[0])),
        partial(_draw_against_rates, terms),
    )


def _draw_against_rates(terms: Terms, table: pd.DataFrame) -> Sheet:
    y, rates = scores_of(table, tuple(Y_LABELS))[0], scores_of(table, terms.rates)
    sheet, made = method_panels(table, len(rates))
    chance = [(step / 40) ** 2 for step in range(41)]
    for axes, rate in zip(made, rates, strict=True):
        shown = table.dropna(subset=rate)
        points(axes, shown, rate, y)
        axes.axvline(ALPHA, **DASHED)
        axes.plot(chance, chance, ":", color="grey", lw=0.6)
        set_scale(axes, "x", "root", high=min(1, max(0.2, 1.3 * table[rates].max().max())))
        set_scale(axes, "y", "share", high=min(1.04, max(0.2, 1.15 * table[y].max())))
        axes.set(xlabel=f"False-positive rate, {terms.rates[rate]}", ylabel=Y_LABELS[y])
        name_points(axes, shown[rate], shown[y], shown["method"])
    return sheet


@SECTION.add
def fair_scores(report: Report) -> Iterator[Part]:
    board = report.table("leaderboard")
    if names := scores_of(board, ("identified", "specific_gain", "tpr_matched", "power")):
        yield Chart(
            "fair-scores",
            "Scores that calling more cannot win",
            "Lines are 95% intervals, where there are enough diseases; dashes mark chance. "
            + " ".join(f"{SCORES[name].heading}: {SCORES[name].meaning}" for name in names),
            ordered(with_limits(board, *names), names[0], ascending=False),
            _draw_intervals,
        )


def _draw_intervals(table: pd.DataFrame) -> Sheet:
    names = [name for name in table.columns if name in SCORES]
    rows = Rows(table, [SCORES[name].heading for name in names])
    for axes, name in zip(rows.panels, names, strict=True):
        rows.dots(axes, table, name)
        rows.scale(axes, "linear", line=0 if name in ("identified", "specific_gain") else ALPHA)
    return rows


@SECTION.add
def published_scores(report: Report) -> Iterator[Part]:
    table = with_limits(report.table("leaderboard"), "g_mean", "rank_score")
    yield Chart(
        "g-mean-and-rank",
        "G-mean against rank score",
        f"After Buzzao et al. 2024, Figure 3. G-mean: {SCORES['g_mean'].meaning} Rank score: "
        f"{SCORES['rank_score'].meaning} Faint lines are 95% intervals.",
        present(table.dropna(subset=["g_mean", "rank_score"])),
        _draw_published,
    )


def _draw_published(table: pd.DataFrame) -> Sheet:
    sheet, (axes,) = method_panels(table)
    points(axes, table, "rank_score", "g_mean")
    axes.margins(0.12)
    axes.set(xlabel="Rank score", ylabel="G-mean")
    name_points(axes, table["rank_score"], table["g_mean"], table["method"])
    return sheet


@SECTION.add
def counts_by_truth(report: Report) -> Iterator[Part]:
    counts = report.table("confusion_counts")
    columns = [
        Column(
            "top",
            "Related pathways",
            meaning="How many of the pathways most related to each target count as true.",
        ),
        METHOD,
        Column("tp", "True positives", ",.0f"),
        Column("fn", "False negatives", ",.0f"),
        Column("fp", "False positives", ",.0f"),
        Column("tn", "True negatives", ",.0f"),
        SCORES["tpr"],
        Column("fpr", "FPR", ".3f", "The false-positive rate under the competitive null."),
        SCORES["g_mean"],
        SCORES["rank_score"],
    ]
    if (report.table("truth")["rank"] > 0).any():
        yield Fold(
            "Counts with the top 10, 20, 40 and all related pathways as true",
            [table_of(counts, columns)],
        )


@SECTION.add
def precision_recall(report: Report) -> Iterator[Part]:
    table, board = report.table("precision_recall"), rivals(report.table("leaderboard"))
    first = dict.fromkeys(filter(None, [report.focus, *board["method"]]))
    shown = pd.DataFrame({"method": list(first)[:MOST_CURVES]}, dtype=object)
    yield Chart(
        "precision-recall",
        "Precision against recall",
        "One cut on the p-value moves for all datasets together. The curves are those of the "
        "leaderboard's first methods; tables/precision_recall.tsv has all. A pathway that is not "
        "known to be true may still be, so precision on known truth is a lower bound.",
        present(shown.merge(table.astype({"method": object}))),
        _draw_curves,
    )


def _draw_curves(table: pd.DataFrame) -> Sheet:
    key, truths = series_looks(table["method"]), sorted(table["truth"].unique())
    titles = [f"{truth.capitalize()} truth" for truth in truths]
    sheet, made = panels(titles, 2, "Recall", "Precision", key_height(key), shape=0.7)
    sheet.key(key)
    for axes, truth in zip(made, truths, strict=True):
        for method, (colour, marker) in key.items():
            part = table[(table["method"] == method) & (table["truth"] == truth)]
            axes.plot(
                part["recall"],
                part["precision"],
                color=colour,
                marker=marker,
                markevery=8,
                label=method,
            )
        set_scale(axes, "x", "share")
        set_scale(axes, "y", "share", high=table.loc[table["truth"] == truth, "precision"].max())
    return sheet
