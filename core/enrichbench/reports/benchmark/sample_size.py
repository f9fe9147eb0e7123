"""How many samples each method needs."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.benchmark.terms import terms_of
from enrichbench.reports.drawing.rows import Rows
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.palette import BLACK, BLUE, GREEN, ORANGE, RED, Look
from enrichbench.reports.parts import Chart, Fold, Part, Report, Section
from enrichbench.reports.tables import Column, table_of

SECTION = Section("Sample size")
LOOKS = tuple(map(Look, (RED, ORANGE, GREEN, BLUE, BLACK), "os^Dv"))
COLUMNS = [
    Column("method", "Method", link="method"),
    Column("n", "Samples a group", ".0f"),
    Column("fpr", "FPR", ".3f", "The share of p < 0.05 when one group is split in two."),
    Column("any_discovery", "False alarms", ".2f", "The share of those splits with any q < 0.05."),
    Column(
        "replicability",
        "Replicability",
        ".2f",
        "The share of the top tenth of pathways that two experiments without a common sample agree "
        "on, less chance.",
    ),
    Column("chance", "Chance", ".2f", "That share when one of the two is run on decoys."),
    Column(
        "recall", "Recall", ".2f", "The share of the whole study's q < 0.05 that is found again."
    ),
    Column("datasets", "Datasets", ".0f"),
]
DRAWN = [column for column in COLUMNS if column.meaning]


@SECTION.add
def by_sample_size(report: Report) -> Iterator[Part]:
    remedy = terms_of(report).how_to_get("subsample", "results with fewer samples")
    table = report.table("sample_size", remedy)
    yield Chart(
        "sample-size",
        "Results by the number of samples in a group",
        " ".join(f"{column.heading}: {column.meaning}" for column in DRAWN)
        + " Dashes mark 0.05, on a square-root scale.",
        table,
        _draw,
    )
    yield Fold("The same as a table", [table_of(table, COLUMNS)])


def _draw(table: pd.DataFrame) -> Sheet:
    looks = dict(zip(sorted(table["n"].unique()), LOOKS, strict=False))
    key = {f"{n} a group": look for n, look in looks.items()}
    rows = Rows(table, [column.heading for column in DRAWN], key=key, line=0.24)
    for axes, column in zip(rows.panels, DRAWN, strict=True):
        for place, (n, look) in enumerate(looks.items()):
            shift = 0.15 * (place - (len(looks) - 1) / 2)
            rows.dots(axes, table[table["n"] == n], column.name, look, shift)
        if column.name in ("fpr", "any_discovery"):
            rows.scale(axes, "root", line=ALPHA)
            axes.set_xticks([0, 0.2, 1])
        else:
            rows.scale(axes, "linear", line=0)
            axes.locator_params(axis="x", nbins=3)
    return rows
