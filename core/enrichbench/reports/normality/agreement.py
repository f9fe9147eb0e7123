"""Whether the tests agree with each other."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.reports.drawing.grids import heat_map, panels, wide
from enrichbench.reports.drawing.sheet import DASHED, Sheet, set_scale
from enrichbench.reports.normality.terms import SET_KEYS, printed_name, rates
from enrichbench.reports.palette import BLUE
from enrichbench.reports.parts import Chart, Part, Report, Section, present

SECTION = Section("Agreement")
REFERENCE = "Energy"
TOO_FEW = "Correlations between tests need three pairs of group and gene set whose Q differ."


@SECTION.add
def against_energy(report: Report) -> Iterator[Part]:
    table = rates(report)[[*SET_KEYS, "test", "q"]]
    is_reference = table["test"] == REFERENCE
    reference = table[is_reference].drop(columns="test").rename(columns={"q": "q_energy"})
    yield Chart(
        "q-against-energy",
        "Each test against the energy test",
        "After Ho et al. 2021, Figure 2A, C and D. Each point is a gene set in a group; on the "
        "dashed line the two tests reject equally often.",
        table[~is_reference].merge(reference),
        _draw_pairs,
    )


def _draw_pairs(table: pd.DataFrame) -> Sheet:
    tests = list(table["test"].unique())
    sheet, made = panels(tests, 3, "Q under the energy test", "Q under the panel's test")
    for axes, test in zip(made, tests, strict=True):
        part = table[table["test"] == test]
        axes.plot(part["q_energy"], part["q"], "o", color=BLUE, ms=2.2, mew=0, alpha=0.6)
        axes.plot([0, 1], [0, 1], **DASHED)
        for axis in "xy":
            set_scale(axes, axis, "share")
    return sheet


@SECTION.add
def correlations(report: Report) -> Iterator[Part]:
    yield Chart(
        "q-correlations",
        "The correlation of Q between tests",
        "After Ho et al. 2021, Figure 2B. Over all groups and gene sets.",
        present(report.table("normality_agreement").dropna(subset="correlation"), TOO_FEW),
        _draw_correlations,
    )


def _draw_correlations(table: pd.DataFrame) -> Sheet:
    values = wide(table, "test_a", "test_b", "correlation").rename(
        index=printed_name, columns=printed_name
    )
    return heat_map(values, "Pearson's correlation", (-1, 1), "RdBu_r")
