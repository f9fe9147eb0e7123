"""The figures of a published leaderboard."""

import re
from collections.abc import Iterator

import pandas as pd

from enrichbench.evaluators.verdicts import HIGHEST_RATE
from enrichbench.reports.benchmark.terms import Terms, real, scores_of, with_limits
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.scatter import name_points, points
from enrichbench.reports.drawing.sheet import DASHED, Sheet, family_key, key_height, set_scale
from enrichbench.reports.palette import BLUE, FAINT, GREEN, RED, Look
from enrichbench.reports.parts import Chart

CURVES = {
    "fpr": ("False-positive rate", Look(RED, "o")),
    "replicability": ("Replicability", Look(BLUE, "s")),
    "recall": ("Recall", Look(GREEN, "^")),
}


def _short(label: str) -> str:
    """An ensemble goes by its members."""
    return re.sub(r"^ensemble\[.*\bof=([^,\]]+).*", r"\1", label)


def overview(board: pd.DataFrame, terms: Terms) -> Iterator[Chart]:
    shown = real(board)[~real(board)["method"].str.contains("rewired=true")]
    if (rates := scores_of(shown, terms.rates)) and scores_of(shown, ["found"]):
        table = with_limits(shown, "found").assign(
            method=shown["method"].map(_short) + shown["ours"].map({True: " (ours)", False: ""}),
            worst_fpr=shown[rates].max(axis=1),
        )
        yield Chart(
            "leaderboard",
            "What each method finds, and what it falsely calls",
            "The best place is the top of the shaded band, where methods are valid. The horizontal "
            "axis is on a square-root scale. Faint lines are 95% intervals.",
            table.dropna(subset=["found", "worst_fpr"]),
            _draw_overview,
        )


def _draw_overview(table: pd.DataFrame) -> Sheet:
    sheet = Sheet(4.2)
    sheet.key(family_key(table["family"]))
    axes = sheet.panel(0.5, 0.4, sheet.width - 0.62, 3.4)
    axes.axvspan(0, HIGHEST_RATE, color=FAINT, lw=0, zorder=0)
    axes.set_title(f"Valid: at most {HIGHEST_RATE:g}", loc="left")
    points(axes, table, "worst_fpr", "found")
    set_scale(axes, "x", "root", high=min(1, max(0.2, 1.15 * table["worst_fpr"].max())))
    set_scale(axes, "y", "share", high=min(1, max(0.2, 1.15 * table["found"].max())))
    axes.set(
        xlabel="False-positive rate at p < 0.05, under the method's worst null",
        ylabel="Share of true pathways found, at q < 0.05",
    )
    name_points(axes, table["worst_fpr"], table["found"], table["method"])
    return sheet


def curves(table: pd.DataFrame) -> Chart:
    return Chart(
        "sample-size-curves",
        "Results by the number of samples in a group",
        "Small studies are drawn from the 86 cultures of yeast48, ten times at each size. The "
        "false-positive rate is that of one group split in two, and dashes mark 0.05. "
        "Replicability is the share of the top tenth of sets that two studies agree on, less "
        "chance. Recall is the share of the whole study's q < 0.05 that is found again.",
        table,
        _draw_curves,
    )


def _draw_curves(table: pd.DataFrame) -> Sheet:
    key, methods = dict(CURVES.values()), list(table["method"].unique())
    sheet, made = panels(
        [*map(_short, methods)], 7, "Samples a group", "Share", key_height(key), shape=0.9
    )
    sheet.key(key)
    for axes, method in zip(made, methods, strict=True):
        own = table[table["method"] == method].sort_values("n")
        for name, (_, (colour, marker)) in CURVES.items():
            axes.plot(own["n"], own[name], color=colour, marker=marker, ms=2, mew=0)
        axes.axhline(0.05, **DASHED)
        set_scale(axes, "x", "log", low=own["n"].min(), high=own["n"].max())
        set_scale(axes, "y", "share")
        axes.set(xticks=[2, 5, 20], yticks=[0, 0.5, 1])
    return sheet
