"""The sets under every contrast."""

from collections.abc import Iterator

from enrichbench.model import ALPHA
from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import views_of
from enrichbench.reports.parts import Part, Report, Section

SECTION = Section("Across the contrasts")


@SECTION.add
def sets_by_contrasts(report: Report) -> Iterator[Part]:
    views = {view.collection: view for view in views_of(report.tables)}
    for number, (collection, view) in enumerate(views.items(), start=1):
        yield from charts(
            "contrasts",
            view,
            "contrasts" if number == 1 else f"contrasts-{number}",
            f"The leading themes of {collection}, under each contrast",
            f"Red is up and blue is down. A dot marks q < {ALPHA}; a grey set was not tested.",
        )
