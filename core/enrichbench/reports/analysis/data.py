"""The input: what was read, where the samples lie, and which genes changed."""

from collections.abc import Iterator

from enrichbench.model import ALPHA
from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import View
from enrichbench.reports.parts import Bullets, Part, Report, Section
from enrichbench.reports.tables import Column, table_of

SECTION = Section("The data")
MOST_DRAWN = 4


@SECTION.add
def account(report: Report) -> Iterator[Part]:
    table = report.table("account")
    alike = (
        table.groupby(["item", "value"])["contrast"].transform("size")
        == table["contrast"].nunique()
    )
    table = table.assign(contrast=table["contrast"].mask(alike, "")).drop_duplicates()
    table = table[(table["item"] != "comparison") | (table["contrast"] == "")]
    columns = [
        Column("contrast", "Contrast"),
        Column("item", "Input"),
        Column("value", "What was read"),
    ]
    yield table_of(table.sort_values("contrast", key=lambda x: x != "", kind="stable"), columns)
    if report.manifest.notices:
        yield Bullets(report.manifest.notices, "notices")


def _drawn(report: Report) -> Iterator[tuple[View, str, str]]:
    """The first contrasts, each with the endings of its figures' names and titles."""
    contrasts = report.table("contrasts")["contrast"]
    for number, contrast in enumerate(contrasts.head(MOST_DRAWN), start=1):
        of = f": {contrast}" if len(contrasts) > 1 else ""
        yield View(report.tables, contrast, ""), f"-{number}" if number > 1 else "", of


@SECTION.add
def principal_components(report: Report) -> Iterator[Part]:
    drawn = set()
    for view, end, of in _drawn(report):
        if (samples := tuple(view.table("samples")["sample"])) not in drawn:
            drawn.add(samples)
            yield from charts(
                "samples",
                view,
                f"samples{end}",
                f"The samples' principal components{of}",
                "From the most variable genes. A sample among another group may be mislabelled, "
                "and clusters that cut across the groups suggest a batch effect.",
            )


@SECTION.add
def volcano(report: Report) -> Iterator[Part]:
    for view, end, of in _drawn(report):
        q = view.table("genes")["q"]
        yield from charts(
            "volcano",
            view,
            f"volcano{end}",
            f"Each gene's change{of}",
            f"{(q < ALPHA).sum():,} of {len(q):,} genes have q < {ALPHA}."
            + (f" Up means {view.meanings['up']}." if view.meanings["up"] != "up" else ""),
        )
