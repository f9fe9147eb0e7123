"""Whether results survive another dataset of the same disease."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.reports.drawing.rows import BOX_WORDS, Rows, ordered
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Chart, Part, Report, Section, present

SECTION = Section("Robustness")
OVERLAPS = {
    "jaccard": "Shared, of those called in either\n(Jaccard)",
    "simpson": "Shared, of the shorter list\n(Szymkiewicz-Simpson)",
}
NO_PAIRS = "Reproducibility needs two datasets of one disease in which pathways are called."


@SECTION.add
def reproducibility(report: Report) -> Iterator[Part]:
    table = present(report.table("reproducibility", NO_PAIRS).dropna(subset="jaccard"), NO_PAIRS)
    yield Chart(
        "reproducibility",
        "The same pathways in two datasets of one disease",
        f"Over pairs of datasets, at p < 0.05. {BOX_WORDS} Calling everything, or the same "
        "pathways whatever the data, is perfectly reproducible.",
        ordered(report.with_family(table), "jaccard", ascending=False),
        _draw_overlaps,
    )


def _draw_overlaps(table: pd.DataFrame) -> Sheet:
    rows = Rows(table, list(OVERLAPS.values()))
    for axes, name in zip(rows.panels, OVERLAPS, strict=True):
        rows.boxes(axes, table, name)
        rows.scale(axes, "share")
    return rows
