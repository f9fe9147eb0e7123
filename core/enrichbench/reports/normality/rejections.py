"""How often each test rejects."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.drawing.grids import heat_map, panels, wide
from enrichbench.reports.drawing.rows import BOX_WORDS, Rows
from enrichbench.reports.drawing.sheet import DASHED, ONE_COLUMN, Sheet, key_height
from enrichbench.reports.normality.terms import Q_WORDS, SET_KEYS, TEST_WORDS, printed_name, rates
from enrichbench.reports.palette import BLUE, RED, Look
from enrichbench.reports.parts import Chart, Part, Report, Section, Text
from enrichbench.reports.tables import Column, table_of

SECTION = Section("Rejection rates")
ENDS = {"highest": Look(RED, "o"), "lowest": Look(BLUE, "s")}
MOST_ROWS = 3000


@SECTION.add
def by_test(report: Report) -> Iterator[Part]:
    yield Chart(
        "q-by-test",
        "Q under each test",
        f"After Ho et al. 2021, Figure 1A. {Q_WORDS} Each point is a gene set in a group. "
        f"{BOX_WORDS} {TEST_WORDS}",
        rates(report)[[*SET_KEYS, "test", "q"]],
        _draw_boxes,
    )


def _draw_boxes(table: pd.DataFrame) -> Sheet:
    rows = Rows(table, ["Rejection rate Q"], by="test", width=ONE_COLUMN, line=0.28)
    rows.boxes(rows.panels[0], table, "q", points=True)
    rows.scale(rows.panels[0], "share", line=ALPHA)
    return rows


@SECTION.add
def by_group(report: Report) -> Iterator[Part]:
    yield Chart(
        "q-by-group",
        "Mean Q of each group",
        "After Ho et al. 2021, Figure 1B. The mean over gene sets; n is the number of samples.",
        rates(report, "normality_groups"),
        _draw_groups,
    )


def _draw_groups(table: pd.DataFrame) -> Sheet:
    names = table["dataset"] + ", " + table["group"] + " (n = " + table["samples"].astype(str) + ")"
    return heat_map(wide(table.assign(name=names), "name", "test", "q"), "Mean Q", (0, 1))


@SECTION.add
def quantiles(report: Report) -> Iterator[Part]:
    yield Chart(
        "normality-qq",
        "Observed against expected p-values",
        "After Ho et al. 2021, Figure 1C and D, for up to five gene sets at each extreme of Q. "
        "Normal data follow the dashed line. A level top is the smallest p-value that a simulated "
        "null can give.",
        report.table("normality_qq"),
        _draw_quantiles,
    )


def _draw_quantiles(table: pd.DataFrame) -> Sheet:
    tests, key = table["test"].unique(), {f"{end} Q": look for end, look in ENDS.items()}
    x_label, y_label = (f"{side} \N{MINUS SIGN}log10 p" for side in ("Expected", "Observed"))
    sheet, made = panels(
        [printed_name(test) for test in tests], 3, x_label, y_label, key_height(key)
    )
    sheet.key(key)
    for axes, test in zip(made, tests, strict=True):
        for end, (colour, marker) in ENDS.items():
            part = table[(table["test"] == test) & (table["end"] == end)]
            x, y = -np.log10(part[["expected_p", "observed_p"]].to_numpy(float).T)
            axes.plot(x, y, marker, color=colour, ms=2, mew=0)
        axes.axline((0, 0), (1, 1), **DASHED)
        axes.locator_params(nbins=4)
    return sheet


@SECTION.add
def every_rate(report: Report) -> Iterator[Part]:
    table = report.table("normality")
    q = table.pivot(index=SET_KEYS, columns="test", values="q")
    rows = table.drop_duplicates(SET_KEYS).join(q, on=SET_KEYS)
    columns = [
        Column("dataset", "Dataset"),
        Column("group", "Group"),
        Column("gene_set", "Gene set"),
        Column("title", "Title"),
        Column("samples", "Samples", ",.0f"),
        Column("subsets", "Subsets", ",.0f", "The number of gene subsets that Q rests on."),
        *(Column(test, printed_name(test), ".2f") for test in table["test"].unique()),
        Column("reason", "Why subsets are missing"),
    ]
    yield table_of(rows.head(MOST_ROWS), columns, "Q of each group and gene set")
    if len(rows) > MOST_ROWS:
        yield Text(f"These are the first {MOST_ROWS:,} rows; normality.tsv has all.", "note")
