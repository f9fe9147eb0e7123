"""Power curves, and the settings that they come from."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.evaluators.simulation import ALPHA
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.sheet import DASHED, Sheet, key_height, set_scale
from enrichbench.reports.palette import series_looks
from enrichbench.reports.parts import Chart, Part, Report, Section, present
from enrichbench.reports.tables import Column, table_of

SECTION = Section("Power")
CURVES_IN_A_FIGURE = 8
POWER = [
    Column("method", "Method", link="method"),
    Column("setting", "Setting"),
    Column("delta", "Delta", "g", "The size of the difference between the groups."),
    Column(
        "power",
        "Rejected",
        ".3f",
        "The share of datasets with p ≤ 0.05, with its 95% interval: power, or at delta 0 the "
        "false-positive rate.",
    ),
    Column("tested", "Datasets tested", ",.0f"),
    Column("failed", "Failed", ",.0f"),
    Column(
        "kl",
        "Divergence",
        ".3g",
        "The Kullback-Leibler divergence of the two groups from the standard normal, summed.",
    ),
]
SETTINGS = [
    Column("setting", "Setting"),
    Column("summary", "Description"),
    Column("control", "Controls come from"),
    Column(
        "case",
        "Cases come from",
        meaning="A mixture's weights and components; t(n) is a multivariate t with n degrees of "
        "freedom.",
    ),
    Column("genes", "Genes", ",.0f"),
    Column("controls", "Controls", ",.0f"),
    Column("cases", "Cases", ",.0f"),
]


@SECTION.add
def curves(report: Report) -> Iterator[Part]:
    table = present(report.table("power").dropna(subset="power"))
    batches = pd.factorize(table["method"])[0] // CURVES_IN_A_FIGURE
    for batch in range(batches.max() + 1):
        yield Chart(
            f"power-{batch + 1}" if batch else "power",
            "Power curves, continued" if batch else "Power curves",
            "After Ho et al. 2021, Figure 3. At delta 0 a point is the false-positive rate, which "
            "should lie on the dashed line. Vertical lines are 95% intervals.",
            table[batches == batch].drop(columns="cpu_seconds"),
            _draw,
        )


def _draw(table: pd.DataFrame) -> Sheet:
    key, settings = series_looks(table["method"]), table["setting"].unique()
    titles = [f"Setting {name}" for name in settings]
    across = 4 if len(titles) > 6 else 3 if len(titles) > 2 else 2
    sheet, made = panels(titles, across, "Delta", "Share of datasets rejected", key_height(key), 1)
    sheet.key(key)
    for axes, setting in zip(made, settings, strict=True):
        for method, part in table[table["setting"] == setting].groupby("method", sort=False):
            colour, marker = key[str(method)]
            axes.plot(part["delta"], part["power"], color=colour, marker=marker, mew=0)
            axes.vlines(part["delta"], part["power_low"], part["power_high"], color=colour, lw=0.5)
        axes.axhline(ALPHA, **DASHED)
        set_scale(axes, "x", "linear")
        set_scale(axes, "y", "share")
    return sheet


@SECTION.add
def tables(report: Report) -> Iterator[Part]:
    yield table_of(report.table("settings"), SETTINGS, "The settings")
    yield table_of(report.table("power"), POWER, "Every rate")
