"""Each method's details."""

from collections import defaultdict
from collections.abc import Iterator

from enrichbench.reports.benchmark.terms import terms_of
from enrichbench.reports.contestants import method_fold
from enrichbench.reports.parts import Bars, Part, Report, Section
from enrichbench.reports.tables import Column, tables_by

SECTION = Section("Methods")
COLUMNS = [
    Column("dataset", "Dataset"),
    Column("tested", "Pathways tested", ",.0f"),
    Column("rank", "Target's rank", ".0f"),
    Column("p_value", "Target's p-value", ".2g"),
]


@SECTION.add
def methods(report: Report) -> Iterator[Part]:
    terms = terms_of(report)
    shown = ("tpr", "called", "rank_score", *terms.rates, "cpu_seconds")
    columns = [*COLUMNS, *(terms.scores[name] for name in shown)]
    results: dict[str, list[Part]] = defaultdict(list)
    if (bins := report.tables.get("null_histograms")) is not None:
        for (method, protocol), counts in bins.groupby(["method", "protocol"], sort=False)["count"]:
            title = f"P-values, {terms.nulls[str(protocol)]}; dashes mark uniform"
            results[str(method)].append(Bars(title, (counts / counts.sum()).tolist()))
    if (scores := report.tables.get("dataset_scores")) is not None:
        if (targets := report.tables.get("target_ranks")) is not None:
            # A dataset with several targets shows their medians.
            medians = targets.groupby(["method", "dataset"])[["rank", "p_value"]].median()
            scores = scores.join(medians, on=["method", "dataset"])
        for method, table in tables_by(scores, "method", columns).items():
            results[method].append(table)
    for label in sorted(report.contestants):
        yield method_fold(report, report.contestants[label], results[label])
