"""What a network has to do with false positives."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.base.files import file_stem
from enrichbench.reports.benchmark.terms import METHOD, terms_of
from enrichbench.reports.drawing.grids import heat_map, wide
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Chart, Part, Report, Section, present
from enrichbench.reports.tables import Column, table_of

SECTION = Section("Networks")
REMEDY = "For network figures, run a network method under a null on a suite with a network."
DIVERGING = "RdBu_r"
PROPERTY_WORDS = (
    "Hubs are the fifth of the network's genes with most links; intralinks join two genes of the "
    "pathway."
)


def _under_first_null(report: Report, name: str, remedy: str = REMEDY) -> tuple[pd.DataFrame, str]:
    table, nulls = report.table(name, remedy), terms_of(report).nulls
    protocol = next(each for each in nulls if (table["protocol"] == each).any())
    return table[table["protocol"] == protocol], nulls[protocol]


@SECTION.add
def false_pathways(report: Report) -> Iterator[Part]:
    table, null = _under_first_null(report, "false_pathways")
    properties = report.tables.get("network_properties")
    for network, rates in report.with_title(table).groupby("network", sort=False):
        yield Chart(
            f"false-pathways-{file_stem(str(network))}",
            f"The pathways most often falsely detected with the network {network}",
            f"After Buzzao et al. 2024, Figure 6A; {null}.",
            rates,
            _draw_rates,
        )
        if properties is not None:
            worst = rates[["network", "gene_set", "title"]].drop_duplicates()
            yield Chart(
                f"false-pathway-properties-{file_stem(str(network))}",
                f"Those pathways' properties in the network {network}",
                f"After Buzzao et al. 2024, Figure 6B. {PROPERTY_WORDS}",
                present(worst.merge(properties)),
                _draw_properties,
            )


def _draw_rates(table: pd.DataFrame) -> Sheet:
    limits = 0, max(table["fpr"].max(), 0.1)
    return heat_map(wide(table, "title", "method", "fpr"), "False-positive rate", limits)


def _draw_properties(table: pd.DataFrame) -> Sheet:
    values = wide(table, "title", "property", "z").rename(columns=_spaced)
    return heat_map(values, "Standard deviations from the mean pathway", (-3, 3), DIVERGING, ".1f")


def _spaced(name: str) -> str:
    return name.replace("_", " ")


@SECTION.add
def correlations(report: Report) -> Iterator[Part]:
    table, null = _under_first_null(report, "property_correlations", "")
    yield Chart(
        "property-correlations",
        "Which properties go with false positives",
        f"The correlation, over pathways, between each property and the false-positive rate with "
        f"{null}. {PROPERTY_WORDS}",
        present(table.dropna(subset="spearman")),
        _draw_correlations,
    )


def _draw_correlations(table: pd.DataFrame) -> Sheet:
    values = wide(table, "method", "property", "spearman").rename(columns=_spaced)
    return heat_map(values, "Spearman's correlation", (-1, 1), DIVERGING)


@SECTION.add
def one_against_another(report: Report) -> Iterator[Part]:
    table = report.table("network_comparison")
    columns = [
        METHOD,
        Column("other", "Against"),
        Column("null", "Null"),
        Column(
            "median_fpr", "Median rate", ".3f", "The median of the pathways' false-positive rates."
        ),
        Column("other_median_fpr", "The other's", ".3f"),
        Column("p_value", "P-value", ".2g", "Wilcoxon's rank-sum test over pathways."),
    ]
    yield table_of(
        table.assign(null=table["protocol"].map(terms_of(report).nulls)),
        columns,
        "One network against another",
    )
