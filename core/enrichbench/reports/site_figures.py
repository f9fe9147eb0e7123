"""The charts of a published leaderboard."""

import re
from collections.abc import Iterator

import pandas as pd

from enrichbench.evaluators.verdicts import HIGHEST_ALARMS
from enrichbench.reports.benchmark.terms import rivals, scores_of, with_limits
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.scatter import crowded, name_points, points
from enrichbench.reports.drawing.sheet import DASHED, Sheet, family_key, key_height, set_scale
from enrichbench.reports.palette import BLUE, FAINT, GREEN, RED, Look
from enrichbench.reports.parts import Chart

AXES = {
    "identified": "Identified: causes told apart, wins minus losses",
    "found": "Share of true pathways found, at q < 0.05",
}
# These methods are named even in a crowd. To name every one there would make the chart unreadable.
NAMED_LEADERS = 12
CURVES = {
    "fpr": ("False-positive rate", Look(RED, "o")),
    "replicability": ("Replicability", Look(BLUE, "s")),
    "recall": ("Recall", Look(GREEN, "^")),
}


def _short(label: str) -> str:
    """The label, or for an ensemble only the names of its members."""
    return re.sub(r"^ensemble\[.*\bof=([^,\]]+).*", r"\1", label)


def overview(board: pd.DataFrame) -> Iterator[Chart]:
    """Each method's main score against its false alarms; nothing if either is unknown."""
    shown = rivals(board)
    shown = shown[shown["same_as"] == ""]
    for score in scores_of(shown, AXES)[:1]:
        table = with_limits(shown, score).assign(
            method=shown["method"].map(_short) + shown["ours"].map({True: " (ours)", False: ""}),
            false_alarms=shown["any_discovery"],
        )
        if len(table := table.dropna(subset=[score, "false_alarms"])):
            yield Chart(
                "leaderboard",
                "What each method gets right, and how often it raises a false alarm",
                "The best place is the top of the shaded band. A valid method must be within it, "
                "and hold its rate of p < 0.05 too. The horizontal axis is on a square-root "
                "scale. Faint lines are 95% intervals. Where points crowd, only leading methods "
                "are named; the table has them all.",
                table,
                _draw_overview,
            )


def _draw_overview(table: pd.DataFrame) -> Sheet:
    (score,) = scores_of(table, AXES)
    sheet = Sheet(4.2)
    sheet.key(family_key(table["family"]))
    axes = sheet.panel(0.5, 0.4, sheet.width - 0.62, 3.4)
    axes.axvspan(0, HIGHEST_ALARMS, color=FAINT, lw=0, zorder=0)
    axes.set_title(f"Few false alarms: at most {HIGHEST_ALARMS:g}", loc="left")
    points(axes, table, "false_alarms", score)
    set_scale(axes, "x", "root", high=min(1.04, max(0.2, 1.15 * table["false_alarms"].max())))
    axes.set(
        xlabel="Share of null cases with any q < 0.05, under the method's worst null",
        ylabel=AXES[score],
    )
    places = table[["false_alarms", score]].to_numpy(float)
    leads = table[score].rank(ascending=False, method="first") <= NAMED_LEADERS
    named = leads.to_numpy() | ~crowded(axes, places)
    x, y = places[named].T
    name_points(axes, x, y, table["method"][named], unnamed=places[~named])
    return sheet


def curves(table: pd.DataFrame) -> Chart:
    """A panel for each method, of its results by the size of a study."""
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
