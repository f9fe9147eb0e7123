"""The input: what was read, where the samples lie, and which genes changed."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.drawing.scatter import name_points
from enrichbench.reports.drawing.sheet import ONE_COLUMN, Sheet
from enrichbench.reports.palette import BLUE, GREY, RED, Look
from enrichbench.reports.parts import Chart, Part, Report, Section, present
from enrichbench.reports.tables import Column, table_of

SECTION = Section("The data")
GROUPS = {"case": Look(RED, "o"), "control": Look(BLUE, "s")}
CHANGES = {"q ≥ 0.05": Look(GREY, "o"), "down": Look(BLUE, "o"), "up": Look(RED, "o")}
MOST_NAMED_SAMPLES, NAMED_GENES = 24, 10
SMALLEST_P = 1e-300


@SECTION.add
def account(report: Report) -> Iterator[Part]:
    columns = [Column("item", "Input"), Column("value", "What was read")]
    yield table_of(report.table("account"), columns)


@SECTION.add
def samples(report: Report) -> Iterator[Part]:
    remedy = "A plot of samples needs an expression matrix."
    table = report.table("samples", remedy)
    yield Chart(
        "samples",
        "The samples' principal components",
        "From the most variable genes. A sample among the other group may be mislabelled, and "
        "clusters that cut across the groups suggest a batch effect.",
        present(table[table["pc1_share"] > 0], remedy),
        _draw_samples,
    )


def _draw_samples(table: pd.DataFrame) -> Sheet:
    sheet = Sheet(3.2, ONE_COLUMN)
    sheet.key(GROUPS)
    axes = sheet.panel(0.52, 0.25, ONE_COLUMN - 0.62, 2.55)
    for group, (colour, marker) in GROUPS.items():
        part = table[table["group"] == group]
        axes.plot(part["pc1"], part["pc2"], marker, color=colour, ms=4.5, mec="white", mew=0.3)
    x, y = (f"Component {n} ({table[f'pc{n}_share'].iloc[0]:.0%} of variance)" for n in (1, 2))
    axes.set(xlabel=x, ylabel=y)
    axes.margins(0.15)
    if len(table) <= MOST_NAMED_SAMPLES:
        name_points(axes, table["pc1"], table["pc2"], table["sample"])
    return sheet


@SECTION.add
def volcano(report: Report) -> Iterator[Part]:
    remedy = "A volcano plot needs each gene's fold change and p-value."
    table = present(report.table("genes", remedy).dropna(subset=["effect", "p"]), remedy)
    changed = table["q"] < ALPHA
    yield Chart(
        "volcano",
        "Each gene's change",
        f"{changed.sum():,} of {len(table):,} genes have q < {ALPHA}, where q is the p-value "
        "adjusted by Benjamini-Hochberg. Up means higher in the cases.",
        table[np.isfinite(table["effect"])],
        _draw_volcano,
    )


def _draw_volcano(table: pd.DataFrame) -> Sheet:
    sheet = Sheet(3.2, ONE_COLUMN)
    sheet.key(CHANGES)
    axes = sheet.panel(0.52, 0.25, ONE_COLUMN - 0.62, 2.55)
    table = table.assign(height=-np.log10(table["p"].clip(lower=SMALLEST_P)))
    kinds = np.where(table["q"] < ALPHA, 1 + (table["effect"] > 0), 0)
    for kind, (colour, marker) in enumerate(CHANGES.values()):
        part = table[kinds == kind]
        axes.plot(
            part["effect"],
            part["height"],
            marker,
            color=colour,
            ms=1.8,
            mew=0,
            alpha=0.6,
            rasterized=True,
        )
    axes.set(xlabel="log2 fold change", ylabel="\N{MINUS SIGN}log10 p")
    axes.margins(0.08)
    top = table.nlargest(NAMED_GENES, "height")
    name_points(axes, top["effect"], top["height"], top["gene"])
    return sheet
