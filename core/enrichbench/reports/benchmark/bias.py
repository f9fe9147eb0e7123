"""Pathways whose p-values lean one way when healthy samples are compared with healthy ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.reports.benchmark.terms import METHOD, terms_of
from enrichbench.reports.drawing.rows import Rows, ordered
from enrichbench.reports.drawing.sheet import SMALL, Sheet, set_scale
from enrichbench.reports.palette import BLACK, BLUE, RED, Look
from enrichbench.reports.parts import Chart, Fold, Part, Report, Section, present
from enrichbench.reports.tables import Column, table_of
from enrichbench.reports.words import shortened

SECTION = Section("Bias")
NAMED = 10
WAYS = {
    "biased": "Biased pathways",
    "toward_0": "Toward 0\n(false positives)",
    "toward_1": "Toward 1\n(false negatives)",
}


def _of_pool(report: Report, name: str) -> pd.DataFrame:
    terms = terms_of(report)
    remedy = terms.how_to_get("null", "the bias of each pathway", pooled=True)
    table = report.table(name, remedy)
    table = present(table[table["protocol"].isin(terms.pooled)], remedy)
    return table[table["protocol"] == table["protocol"].iloc[0]]


@SECTION.add
def by_method(report: Report) -> Iterator[Part]:
    yield Chart(
        "bias-by-method",
        "Biased pathways of each method",
        "After Nguyen et al. 2019, Figure 6. A pathway is biased if the skewness of its p-values, "
        "healthy against healthy, is beyond ±0.1. The black tick is what uniform p-values would "
        "score with this many replicates; the grey one is the number of pathways tested. A "
        "p-value that never varies has no skewness and is not counted.",
        ordered(report.with_family(_of_pool(report, "bias_by_method")), "biased"),
        _draw_by_method,
    )


def _draw_by_method(table: pd.DataFrame) -> Sheet:
    rows = Rows(table, list(WAYS.values()), axis="Number of pathways")
    for axes, way in zip(rows.panels, WAYS, strict=True):
        rows.bars(axes, table, way)
        chance = table["biased_if_uniform"] / (1 if way == "biased" else 2)
        for values, colour in ((chance, BLACK), (table["pathways"], "grey")):
            axes.vlines(values, rows.at(table) - 0.4, rows.at(table) + 0.4, color=colour, lw=0.8)
        rows.scale(axes, "count")
    return rows


@SECTION.add
def by_pathway(report: Report) -> Iterator[Part]:
    yield Chart(
        "bias-by-pathway",
        "Methods that are biased on each pathway",
        f"After Nguyen et al. 2019, Figure 7. Each line is a pathway; the {NAMED} least and the "
        f"{NAMED} most biased are named. Controls are not counted.",
        report.with_title(_of_pool(report, "bias_by_pathway")),
        _draw_by_pathway,
    )


def _draw_by_pathway(table: pd.DataFrame) -> Sheet:
    sheet, count, top, body = Sheet(4.2), len(table), 0.3, 3.5
    sheet.key({"biased toward 0": Look(BLUE, "s"), "biased toward 1": Look(RED, "s")})
    axes, edges = sheet.panel(3.2, top, 3.65, body), np.arange(count + 1)
    for values, base, colour in (
        (table["biased"], table["toward_0"], RED),
        (table["toward_0"], 0, BLUE),
    ):
        axes.stairs(
            values,
            edges,
            baseline=np.asarray(base),
            orientation="horizontal",
            fill=True,
            color=colour,
            lw=0,
        )
    axes.set(ylim=(count, 0), yticks=[], xlim=(0, table["methods"].max()), xlabel="Methods")
    set_scale(axes, "x", "count")
    named = [row for row in range(count) if row < NAMED or row >= count - NAMED]
    for place, row in enumerate(named):
        gap = 2 * (count > 2 * NAMED)
        down = (place + 0.5 + gap * (place >= NAMED)) / (len(named) + gap)
        sheet.text(
            2.75, top + down * body, shortened(table["title"].iloc[row], 54), ha="right", size=SMALL
        )
        ends = [-0.11, 0], [1 - down, 1 - (row + 0.5) / count]
        axes.plot(*ends, transform=axes.transAxes, clip_on=False, color="grey", lw=0.3)
    return sheet


@SECTION.add
def four_factors(report: Report) -> Iterator[Part]:
    table = report.table("four_factor_order")
    null = terms_of(report).nulls.get(table["protocol"].iloc[0], "")
    columns = [
        METHOD,
        Column("place", "Place", ".0f"),
        Column(
            "biased",
            "Biased pathways",
            ".0f",
            f"Pathways with skewed or constant p-values, {null}.",
        ),
        Column("median_rank", "Median target rank", ".1f"),
        Column(
            "auc", "Knock-out AUC", ".2f", "The median area under the receiver operating curve."
        ),
        Column("median_p_value", "Median target p-value", ".2g"),
    ]
    yield Fold("Methods in the order of Nguyen's four factors", [table_of(table, columns)])
