"""False positives, pathway by pathway, and the shape of null p-values."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from math import ceil

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.benchmark.terms import METHOD, terms_of
from enrichbench.reports.drawing.rows import BOX_WORDS, Rows, ordered
from enrichbench.reports.drawing.sheet import SMALL, TWO_COLUMNS, Sheet, key_height
from enrichbench.reports.palette import BLACK, BLUE, FAINT, GREEN, GREY, RED, Look
from enrichbench.reports.parts import Chart, Fold, Part, Report, Section
from enrichbench.reports.tables import Column, table_of
from enrichbench.reports.words import shortened

SECTION = Section("False positives")
COLOURS = (BLUE, RED, GREEN, BLACK)
HIGHEST_DENSITY = 4


def _of_nulls(report: Report, name: str) -> pd.DataFrame:
    return report.table(name, terms_of(report).how_to_get("null", "false-positive rates"))


@SECTION.add
def rates_by_pathway(report: Report) -> Iterator[Part]:
    table = report.with_family(_of_nulls(report, "pathway_fpr"))
    yield Chart(
        "pathway-fpr",
        "The false-positive rate of each pathway",
        f"After Buzzao et al. 2024, Figure 4. {BOX_WORDS} Dashes mark 0.05, on a square-root "
        f"scale. A pathway's rate rests on up to {table['tested'].max():,} null cases.",
        ordered(table, "fpr", average="mean"),
        partial(_draw_rates, terms_of(report).nulls),
    )


def _draw_rates(labels: dict[str, str], table: pd.DataFrame) -> Sheet:
    nulls = [name for name in labels if (table["protocol"] == name).any()]
    rows = Rows(table, [f"False-positive rate,\n{labels[name]}" for name in nulls])
    for axes, name in zip(rows.panels, nulls, strict=True):
        rows.boxes(axes, table[table["protocol"] == name], "fpr")
        rows.scale(axes, "root", line=ALPHA)
    return rows


@SECTION.add
def histograms(report: Report) -> Iterator[Part]:
    table = report.with_family(_of_nulls(report, "null_histograms"))
    yield Chart(
        "null-histograms",
        "P-values when there is nothing to find",
        "After Buzzao et al. 2024, Figure 5. Each panel runs from p = 0 to p = 1. Valid p-values "
        "follow the dashed line; a peak on the left is false positives, one on the right lost "
        f"power. Peaks are cut at {HIGHEST_DENSITY} times the uniform density, and their full "
        "height is printed.",
        table.sort_values(["family", "method"], kind="stable"),
        partial(_draw_histograms, terms_of(report).nulls),
    )


def _draw_histograms(labels: dict[str, str], table: pd.DataFrame) -> Sheet:
    """All panels are drawn on one pair of axes, in inches, as a pair for each takes seconds."""
    from matplotlib.collections import LineCollection, PolyCollection

    methods = pd.Index(table["method"].unique())
    looks = {name: Look(colour, "s") for name, colour in zip(labels, cycle(COLOURS))}
    key = {labels[name]: looks[name] for name in table["protocol"].unique()}
    across = min(6, max(3, len(methods)))
    step, top = (TWO_COLUMNS - 0.1) / across, key_height(key)
    width, height = step - 0.1, step * 0.42
    down = height + 0.2
    sheet = Sheet(top + down * ceil(len(methods) / across) + 0.3)
    sheet.key(key)
    axes = sheet.panel(0, 0, sheet.width, sheet.height)
    axes.set_axis_off()
    axes.set(xlim=(0, sheet.width), ylim=(sheet.height, 0))
    row, column = np.divmod(np.arange(len(methods)), across)
    corners = np.column_stack([0.1 + column * step, top + (row + 1) * down])
    unit = np.array([width, -height / HIGHEST_DENSITY])
    box = np.array([(0, 0), (1, 0), (1, HIGHEST_DENSITY), (0, HIGHEST_DENSITY)]) * unit
    axes.add_collection(PolyCollection([at + box for at in corners], color=FAINT, lw=0))
    level = [at + np.array([(0, 1), (1, 1)]) * unit for at in corners]
    axes.add_collection(LineCollection(level, color=BLACK, lw=0.4, linestyle=(0, (4, 3))))
    for name, (x, y) in zip(methods, corners, strict=True):
        sheet.text(x, y - height - 0.07, shortened(name, int(step * 19)), size=SMALL)
    for x, y in corners[-across:]:
        sheet.text(x, y + 0.08, "0", size=SMALL, color=GREY)
        sheet.text(x + width, y + 0.08, "1", size=SMALL, color=GREY, ha="right")
    sheet.text(sheet.width / 2, sheet.height - 0.08, "P-value under the null", ha="center")
    for line, (protocol, part) in enumerate(table.groupby("protocol", sort=False)):
        colour, steps = looks[str(protocol)].colour, []
        for method, bins in part.groupby("method", sort=False):
            at, density = corners[methods.get_loc(method)], bins["density"].to_numpy()
            edges = np.column_stack([bins["low"], bins["high"]]).ravel()
            steps.append(
                at + np.column_stack([edges, np.minimum(density, HIGHEST_DENSITY).repeat(2)]) * unit
            )
            for peak in np.flatnonzero(density > HIGHEST_DENSITY):
                left = np.clip((peak + 2.5) / len(density), 0, 0.86) * width
                place = at[0] + left, at[1] - height + 0.06 + 0.09 * line
                if peak == density.argmax() or peak in (0, len(density) - 1):
                    sheet.text(*place, f"{density[peak]:.0f}", size=5, color=colour, ha="center")
        axes.add_collection(LineCollection(steps, color=colour, lw=0.8))
    return sheet


@SECTION.add
def after_adjustment(report: Report) -> Iterator[Part]:
    table = _of_nulls(report, "null_discoveries")
    columns = [
        METHOD,
        Column("null", "Null"),
        Column("cases", "Cases", ",.0f"),
        Column("fpr", "Share of p < 0.05", ".3f"),
        Column(
            "any_discovery",
            "Cases with a discovery",
            ".3f",
            "The share of null cases in which some pathway has q < 0.05 after "
            "Benjamini-Hochberg. It should be at most 0.05.",
        ),
    ]
    shown = table.assign(null=table["protocol"].map(terms_of(report).nulls))
    yield Fold("False discoveries after adjusting for multiple testing", [table_of(shown, columns)])
