"""Figures of the first findings' genes, and of how their sets overlap."""

from collections.abc import Iterator
from dataclasses import replace

from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import View, figure_name, views_of
from enrichbench.reports.parts import Chart, Heading, Part, Report, Section, Text

SECTION = Section("The findings in detail")
# These are shared among the contrasts and collections, so that a page stays small enough to send.
SETS_DRAWN, FEWEST_DRAWN, VIEWS_DRAWN = 6, 2, 4


@SECTION.add
def each_contrast(report: Report) -> Iterator[Part]:
    views = views_of(report.tables)
    for view in views[:VIEWS_DRAWN]:
        figures = list(_figures(view, max(SETS_DRAWN // len(views), FEWEST_DRAWN)))
        if figures and view.name:
            yield Heading(view.name)
        yield from figures
    if len(views) > VIEWS_DRAWN:
        text = f"Only the first {VIEWS_DRAWN} contrasts or collections are drawn here"
        yield Text(f"{text}; enrichbench.plot draws any.", "note")


def _figures(view: View, count: int) -> Iterator[Chart]:
    yield from charts(
        "map",
        view,
        figure_name("findings-map", view.name),
        "A map of the findings",
        "Each mark is a called set, and lines join those that share driving genes. The head of "
        "each finding is outlined and named.",
    )
    top = view.findings.head(count) if len(view.findings) else view.ranked.head(1)
    for name, title in zip(top["gene_set"], top["title"], strict=True):
        own = replace(view, gene_set=name)
        heat_map = charts(
            "genes",
            own,
            figure_name("genes", view.name, title),
            f"The genes of {title}",
            "Its strongest genes, with a column for each sample. Grey is a missing value.",
        )
        yield from heat_map or charts(
            "running-sum",
            own,
            figure_name("running-sum", view.name, title),
            f"Where the genes of {title} lie in the ranking",
            "The sum rises at each member (a tick) and falls elsewhere: a peak on the left means "
            "up, a trough on the right down. It illustrates the set and is not the test.",
        )
