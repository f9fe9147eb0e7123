"""What the real graph adds to a rewired one."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from enrichbench.reports.benchmark.terms import Terms, terms_of
from enrichbench.reports.drawing.rows import Rows
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Bullets, Chart, Part, Report, Section, present
from enrichbench.reports.words import joined

SECTION = Section("Do the links matter?")
REMEDY = "To see what a method's graph adds, enter it twice: NAME,NAME[rewired=true]."
DRAWN = ("identified", "specific_gain", "tpr_matched", "power", "power_neighbours")


@SECTION.add
def real_minus_rewired(report: Report) -> Iterator[Part]:
    table, terms = report.table("graph_gain", REMEDY), terms_of(report)
    yield from gains(present(report.with_family(table[table["score"].isin(DRAWN)]), REMEDY), terms)


def gains(table: pd.DataFrame, terms: Terms) -> Iterator[Part]:
    """Sentences and a chart from rows of the table `graph_gain`."""
    scores = table.groupby("score")
    yield Bullets(
        [
            _sentence(terms.scores[x].heading, scores.get_group(x))
            for x in DRAWN
            if x in scores.groups
        ]
    )
    yield Chart(
        "graph-gain",
        "The real graph minus a rewired one",
        "The rewired graph keeps every degree, and nothing else. Right of the dashed line the real "
        "links help. Lines are paired 95% intervals, with no correction for their number. Shifts "
        "in neighbours follow the real network by design.",
        table,
        partial(_draw, terms),
    )


def _sentence(heading: str, rows: pd.DataFrame) -> str:
    if rows["difference_low"].isna().all():
        return f"{heading}: no intervals, so any difference may be noise."
    helped, harmed = rows[rows["difference_low"] > 0], rows[rows["difference_high"] < 0]
    text = (
        f"{heading}: beyond noise, the real graph helps {joined(helped['method']) or 'no method'}"
    )
    return f"{text}, and harms {joined(harmed['method'])}." if len(harmed) else f"{text}."


def _draw(terms: Terms, table: pd.DataFrame) -> Sheet:
    names = [name for name in DRAWN if (table["score"] == name).any()]
    titles = [terms.scores[name].heading.replace(" ", "\n", 1) for name in names]
    rows = Rows(table, titles, axis="With the real graph, minus with a rewired one")
    for axes, name in zip(rows.panels, names, strict=True):
        rows.dots(axes, table[table["score"] == name], "difference")
        rows.scale(axes, "linear", line=0)
        axes.locator_params(axis="x", nbins=3)
    return rows
