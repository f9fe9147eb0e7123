"""How each method behaves on this dataset."""

from collections.abc import Iterator

from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import GeneLabels, SampleLabels
from enrichbench.registry.records import ProtocolRecord
from enrichbench.reports.analysis.views import has_guessed_background
from enrichbench.reports.benchmark.terms import METHOD, rate_column
from enrichbench.reports.parts import Part, Report, Section, Text
from enrichbench.reports.tables import Column, table_of

SECTION = Section("How far to trust it")
COLUMNS = [
    Column("contrast", "Contrast"),
    Column("collection", "Collection"),
    METHOD,
    Column("tested", "Sets tested", ",.0f"),
    *(
        rate_column(ProtocolRecord.model_validate(null))
        for null in (Decoys, GeneLabels, SampleLabels)
    ),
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
    if has_guessed_background(report.tables):
        yield Text(
            "No error rate can be given. The list was set against the genes that a typical study "
            "expresses, and not against those that yours measured. Sets that are peculiar to its "
            "tissue may be called although nothing changed. Confirm a finding with the study's own "
            "background."
        )
        return
    table = report.table("methods")
    chosen = table["recommended"]
    table = table.drop(columns=[x for x in ("contrast", "collection") if table[x].nunique() == 1])
    text = (
        "These rates are measured on your data, with sets or labels that mean nothing; none should "
        "be much above 0.05, and a lower one means a cautious test."
    )
    if len(report.tables["samples"]):
        text += (
            " Shuffling sample labels needs four samples a group, and is done for the first of the "
            "contrasts that share a model."
        )
    yield Text(text)
    yield table_of(
        table.assign(
            style=chosen.map({True: "focus", False: ""}),
            reason=table["reason"].mask(chosen, "Recommended: " + table["reason"]),
        ),
        COLUMNS,
    )
