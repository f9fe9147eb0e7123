"""The input: what was read, where the samples lie, and which genes changed."""

from collections.abc import Iterator

from enrichbench.model import ALPHA
from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import View, figure_name
from enrichbench.reports.paper.analysis import collection_sources
from enrichbench.reports.parts import Bullets, Part, Report, Section, Text
from enrichbench.reports.tables import Column, table_of
from enrichbench.reports.words import noted

SECTION = Section("The data")
MOST_DRAWN = 4


@SECTION.add
def account(report: Report) -> Iterator[Part]:
    table = report.table("account")
    # What holds for every contrast is said once, and first.
    repeats = table.groupby(["item", "value"])["contrast"].transform("size")
    alike = repeats == table["contrast"].nunique()
    table = table.assign(contrast=table["contrast"].mask(alike, "")).drop_duplicates()
    table = table[(table["item"] != "comparison") | (table["contrast"] == "")]
    columns = [
        Column("contrast", "Contrast"),
        Column("item", "Input"),
        Column("value", "What was read"),
    ]
    yield table_of(table.sort_values("contrast", key=lambda x: x != "", kind="stable"), columns)
    yield Text(f"The gene sets are from {'; '.join(collection_sources(report))}.")
    if report.manifest.notices:
        yield Bullets(report.manifest.notices, "notices")


def _drawn(report: Report) -> Iterator[tuple[View, str]]:
    """The first contrasts, each with its name if there are several."""
    contrasts = report.table("contrasts")["contrast"]
    for contrast in contrasts.head(MOST_DRAWN):
        yield View(report.tables, contrast, ""), contrast if len(contrasts) > 1 else ""


@SECTION.add
def principal_components(report: Report) -> Iterator[Part]:
    drawn = set()
    for view, name in _drawn(report):
        if (samples := tuple(view.table("samples")["sample"])) not in drawn:
            drawn.add(samples)
            yield from charts(
                "samples",
                view,
                figure_name("samples", name),
                noted("The samples' principal components", name),
                "From the most variable genes. A sample among another group may be mislabelled, "
                "and clusters that cut across the groups suggest a batch effect.",
            )


@SECTION.add
def volcano(report: Report) -> Iterator[Part]:
    for view, name in _drawn(report):
        q = view.table("genes")["q"]
        yield from charts(
            "volcano",
            view,
            figure_name("volcano", name),
            noted("Each gene's change", name),
            f"{(q < ALPHA).sum():,} of {len(q):,} genes have q < {ALPHA}."
            + (f" Up means {view.meanings['up']}." if view.meanings["up"] != "up" else ""),
        )
