"""Whether the methods' order holds in each collection of gene sets."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.reports.benchmark.terms import SCORES, scores_of
from enrichbench.reports.drawing.rows import Rows
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Chart, Part, Report, Section, Text, present
from enrichbench.reports.words import joined

SECTION = Section("Collections")
DRAWN = ("identified", "specific_gain", "power", "called")
MOST_PANELS = 6


@SECTION.add
def by_collection(report: Report) -> Iterator[Part]:
    table = present(report.whole.get("collection_scores", pd.DataFrame()))
    names = list(table["collection"].unique())
    yield Text(
        f"The leaderboard pools {joined(names)}, each tested and corrected apart; "
        "tables/collection_scores.tsv has a leaderboard for each. Below, whatever names datasets "
        f"or pathways is about {report.collection}. For another, run `enrichbench report` on this "
        "folder with --collection."
    )
    for score in scores_of(table, DRAWN)[:1]:
        shown = table[table["collection"].isin(names[:MOST_PANELS])]
        columns = ["collection", "method", score, f"{score}_low", f"{score}_high"]
        yield Chart(
            "collections",
            f"{SCORES[score].heading} in each collection",
            f"In the order of the leaderboard. Lines are 95% intervals. {SCORES[score].meaning}",
            report.table("leaderboard")[["method", "family"]].merge(shown[columns]),
            _draw,
        )


def _draw(table: pd.DataFrame) -> Sheet:
    (score,), names = scores_of(table, DRAWN), list(table["collection"].unique())
    rows = Rows(table, names, axis=SCORES[score].heading)
    for axes, name in zip(rows.panels, names, strict=True):
        rows.dots(axes, table[table["collection"] == name], score)
        rows.scale(axes, "linear", line=0)
        axes.locator_params(axis="x", nbins=3)
    return rows
