"""How each method behaves on this dataset."""

from collections.abc import Iterator

from enrichbench.protocols.labels import GeneLabels, SampleLabels
from enrichbench.registry.records import ProtocolRecord
from enrichbench.reports.benchmark.terms import METHOD, rate_column
from enrichbench.reports.parts import Part, Report, Section
from enrichbench.reports.tables import Column, table_of

SECTION = Section("Which method to trust")
COLUMNS = [
    METHOD,
    Column("tested", "Sets tested", ",.0f"),
    *(rate_column(ProtocolRecord.model_validate(null)) for null in (GeneLabels, SampleLabels)),
    Column(
        "power",
        "Power",
        ".2f",
        "The share of sets planted in these data that reach a calibrated p < 0.05.",
    ),
    Column("power_q", "Power at q", ".2f", "The share that reach a calibrated q < 0.05."),
    Column("reason", "Note"),
]


@SECTION.add
def methods_here(report: Report) -> Iterator[Part]:
    table = report.table("methods")
    chosen = table["recommended"]
    yield table_of(
        table.assign(
            style=chosen.map({True: "focus", False: ""}),
            reason=table["reason"].mask(chosen, "Recommended: " + table["reason"]),
        ),
        COLUMNS,
    )
