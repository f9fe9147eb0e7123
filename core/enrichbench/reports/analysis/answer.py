"""What was found, in plain words."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.model import ALPHA
from enrichbench.reports.analysis.views import View, views_of
from enrichbench.reports.parts import Bullets, Heading, Part, Report, Section, Text
from enrichbench.reports.words import joined, noted

SECTION = Section("Findings")
NAMED_SETS, NAMED_GENES = 5, 3


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    report.table("ranked", "No method gave a p-value; Methods, below, says why.")
    for view in views_of(report.tables):
        if view.name:
            yield Heading(view.name)
        yield Text(summary(view))
        if lines := list(findings(view)):
            yield Bullets(lines, "answer")
    yield Text(
        f"A set counts as changed if q < {ALPHA}: of all such sets, about one in twenty is "
        "expected to be a false alarm. Sets that changed through the same genes are one theme, "
        "named after its best set; its strongest genes are in brackets.",
        "note",
    )


def summary(view: View) -> str:
    ranked, found = view.ranked, int((view.ranked["q"] < ALPHA).sum())
    tested = counted(len(ranked), "gene set")
    if found:
        return f"{found:,} of {tested} changed, in {counted(len(view.findings), 'theme')}."
    best = ranked.iloc[0]
    return (
        f"None of {tested} changed clearly. The nearest is {best['title']} "
        f"(p = {best['p']:.2g}, q = {best['q']:.2g})."
    )


def findings(view: View) -> Iterator[str]:
    for direction, meaning in (view.meanings | {"": "changed"}).items():
        if len(rows := view.findings[view.findings["direction"] == direction]):
            names = map(noted, rows["title"], first_genes(rows["drivers"], NAMED_GENES))
            yield f"{meaning[0].upper()}{meaning[1:]}: {joined(names, NAMED_SETS)}."


def first_genes(drivers: pd.Series, count: int) -> list[str]:
    return [", ".join(each.split(", ", count)[:count]) for each in drivers]
