"""Time, what it buys, and native methods against their originals."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.reports.benchmark.terms import SCORES, scores_of, with_limits
from enrichbench.reports.drawing.rows import Rows, ordered
from enrichbench.reports.drawing.scatter import method_panels, name_points, points
from enrichbench.reports.drawing.sheet import Sheet, set_scale
from enrichbench.reports.palette import BLUE, RED, Look
from enrichbench.reports.parts import Chart, Part, Report, Section, present

SECTION = Section("Time")
NO_ORIGINALS = "To set a native method against its original, run both: --methods NAME,NAME@r."
ACCURACIES = ("identified", "power", "specific_gain", "g_mean")
TIMES = {"cpu_seconds": "a case by itself", "cpu_seconds_batch": "a case in a batch"}
SIDES = {"native": Look(BLUE, "o"), "original": Look(RED, "s")}


def _timed(report: Report) -> pd.DataFrame:
    board = report.table("leaderboard")
    timed = (board[list(TIMES)] > 0).any(axis=1) & (board["coverage"] > 0)
    return present(board[timed], "These results carry no times.")


@SECTION.add
def cpu_time(report: Report) -> Iterator[Part]:
    table = _timed(report)[["method", "family", *TIMES, "cases"]]
    yield Chart(
        "cpu-time",
        "Processor time",
        "After Buzzao et al. 2024, Figure 7. Means, on a logarithmic scale. The cases of a batch "
        "share work, so each takes less time the more there are.",
        ordered(table, scores_of(table, TIMES)[0]),
        _draw_times,
    )


def _draw_times(table: pd.DataFrame) -> Sheet:
    names = scores_of(table, TIMES)
    rows = Rows(table, [f"CPU seconds, {TIMES[name]}" for name in names])
    seconds = table[names].where(table[names] > 0)
    for axes, name in zip(rows.panels, names, strict=True):
        rows.dots(axes, table, name)
        rows.scale(axes, "log", low=seconds.min().min(), high=seconds.max().max())
    return rows


@SECTION.add
def accuracy_against_time(report: Report) -> Iterator[Part]:
    board = _timed(report).query("cpu_seconds > 0")
    for name in scores_of(board, ACCURACIES)[:1]:
        yield Chart(
            "accuracy-and-time",
            "Accuracy against time",
            f"The best place is top left; faint lines are 95% intervals. "
            f"{SCORES[name].heading}: {SCORES[name].meaning}",
            with_limits(board, name, "cpu_seconds").dropna(subset=name),
            _draw_accuracy,
        )


def _draw_accuracy(table: pd.DataFrame) -> Sheet:
    name, seconds = scores_of(table, ACCURACIES)[0], table["cpu_seconds"]
    sheet, (axes,) = method_panels(table)
    points(axes, table, "cpu_seconds", name)
    axes.margins(y=0.1)
    set_scale(axes, "x", "log", seconds.min() / 1.5, seconds.max() * 1.5)
    axes.set(xlabel="CPU seconds a case", ylabel=SCORES[name].heading)
    name_points(axes, seconds, table[name], table["method"])
    return sheet


@SECTION.add
def native_against_original(report: Report) -> Iterator[Part]:
    yield Chart(
        "native-and-original",
        "Native methods against their originals",
        "Agreement is over the observed p-values that both gave. Methods that sample differ by "
        "chance, and some native defaults depart from the original on purpose.",
        report.table("native_against_original", NO_ORIGINALS),
        _draw_originals,
    )


def _draw_originals(table: pd.DataFrame) -> Sheet:
    titles = [
        "Rank correlation\nof p-values",
        "Share with the same\ncall at p < 0.05",
        "CPU seconds a case",
    ]
    rows = Rows(table, titles, by="original", key=SIDES)
    for axes, name in zip(rows.panels, ("spearman", "same_call"), strict=False):
        rows.dots(axes, table, name, Look("black", "o"))
        rows.scale(axes, "linear", line=1)
        axes.set_xlim(min(0.9, table[name].min() - 0.02), 1.01)
    seconds = table[["cpu_seconds", "original_cpu_seconds"]].fillna(0).clip(lower=1e-6)
    for name, mark in zip(seconds.columns, SIDES.values(), strict=True):
        rows.dots(rows.panels[2], table, name, mark)
    rows.scale(rows.panels[2], "log", low=seconds.min().min(), high=seconds.max().max())
    return rows
