"""The sets under every contrast."""

from collections.abc import Iterator

from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import figure_name, views_of
from enrichbench.reports.parts import Part, Report, Section

SECTION = Section("Across the contrasts")


@SECTION.add
def sets_by_contrasts(report: Report) -> Iterator[Part]:
    views = {view.collection: view for view in views_of(report.tables)}
    for collection, view in views.items():
        yield from charts(
            "contrasts",
            view,
            figure_name("contrasts", collection if len(views) > 1 else ""),
            f"The first findings of {collection}, under each contrast",
            "All contrasts share one scale: red is up and blue is down. "
            f"A dot marks q < {view.alpha:g}; a grey set was not tested, or has too few "
            "listed genes.",
        )
