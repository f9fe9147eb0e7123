"""Whether results survive another dataset of the same disease, or another length of gene list."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from enrichbench.reports.benchmark.terms import Terms, scores_of, terms_of
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.rows import BOX_WORDS, Rows, ordered
from enrichbench.reports.drawing.sheet import Sheet, key_height, set_scale
from enrichbench.reports.palette import series_looks
from enrichbench.reports.parts import Chart, Part, Report, Section, present

SECTION = Section("Robustness")
OVERLAPS = {
    "jaccard": "Shared, of those called in either\n(Jaccard)",
    "simpson": "Shared, of the shorter list\n(Szymkiewicz-Simpson)",
}
NO_PAIRS = "Reproducibility needs two datasets of one disease in which pathways are called."
NO_SWEEP = (
    "For a sweep over list sizes, enter a method several times: "
    "NAME[list=top:100],NAME[list=top:500]."
)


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


@SECTION.add
def list_sizes(report: Report) -> Iterator[Part]:
    table = present(report.table("list_sizes", NO_SWEEP).dropna(subset="list_size"), NO_SWEEP)
    yield Chart(
        "list-sizes",
        "Scores by the length of the gene list",
        "FPR is the false-positive rate, under each null.",
        table,
        partial(_draw_sweep, terms_of(report)),
    )


def _draw_sweep(terms: Terms, table: pd.DataFrame) -> Sheet:
    names, sizes = scores_of(table, ("tpr", *terms.rates, "called"))[:3], table["list_size"]
    key = series_looks(table["series"])
    titles = [terms.scores[name].heading for name in names]
    sheet, made = panels(titles, 3, "Genes in the list", "Share of pathways", key_height(key))
    sheet.key(key)
    for axes, name in zip(made, names, strict=True):
        for series, (colour, marker) in key.items():
            part = table[table["series"] == series]
            axes.plot(part["list_size"], part[name], color=colour, marker=marker)
        set_scale(axes, "x", "log", sizes.min(), sizes.max())
        if sizes.nunique() <= 6:
            axes.set_xticks(sizes.unique())
        axes.set_ylim(0, 1.1 * max(table[name].max(), 0.05))
    return sheet
