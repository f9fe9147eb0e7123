"""The ranked sets, their figures and their genes."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.analysis.answer import first_genes
from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import View, views_of
from enrichbench.reports.parts import Chart, Facts, Fold, Heading, Part, Report, Section, Text
from enrichbench.reports.tables import Column, anchor, table_of, tables_by

SECTION = Section("Gene sets")
# Shared among the contrasts and collections, so that a page stays small enough to send.
LISTED, DETAILED, SETS_DRAWN, VIEWS_DRAWN = 500, 60, 6, 8
FEWEST_LISTED, GENES_SHOWN, GENES_NAMED = 25, 100, 8
RANKED = [
    Column("title", "Gene set", link="key"),
    Column(
        "direction",
        "Direction",
        meaning="Its effect's sign; mixed if it changed about as much each way.",
    ),
    Column(
        "effect",
        "Effect",
        "+.2f",
        "The mean log2 fold change of its genes, or without those their mean score. For a plain "
        "list, the log2 of its listed genes over their expected number.",
    ),
    Column("q", "q", ".2g", "The expected share of false discoveries down to this set."),
    Column("p", "p", ".2g"),
    Column("size", "Genes", ",.0f", "The set's genes that were measured."),
    Column(
        "n_drivers",
        "Driving",
        ",.0f",
        "Those that go the set's way and have p < 0.05, or are among the strongest 5% of all.",
    ),
    Column("first", "Strongest genes"),
    Column("similar", "Similar sets", ",.0f", "Other sets with mostly the same driving genes."),
    Column("agreeing", "Methods agreeing", ".0f", "Other methods that give the set p < 0.05."),
]
BY_METHOD = [
    Column("method", "Method", link="method"),
    Column("statistic", "Statistic", ".3g"),
    Column("p_value", "Raw p", ".2g"),
    Column("q_value", "Raw q", ".2g"),
    Column("p_calibrated", "Calibrated p", ".2g"),
    Column("q_calibrated", "Calibrated q", ".2g"),
    Column("reason", "Note"),
]
GENES = [
    Column("symbol", "Gene"),
    Column("effect", "log2 fold change", ".2f"),
    Column("t", "Statistic", ".2f"),
    Column("p", "p", ".2g"),
    Column("q", "q", ".2g"),
]


@SECTION.add
def each_contrast(report: Report) -> Iterator[Part]:
    views = views_of(report.tables)
    for number, view in enumerate(views, start=1):
        if view.name:
            yield Heading(view.name)
        end = f"-{number}" if number > 1 else ""
        heads = view.heads.head(max(LISTED // len(views), FEWEST_LISTED))
        detailed = heads["gene_set"].head(max(DETAILED // len(views), 5))
        heads = heads.assign(
            key=(heads["gene_set"] + end).where(heads["gene_set"].isin(detailed)),
            first=first_genes(heads["drivers"], GENES_NAMED),
            similar=(heads["theme_size"] - 1).where(heads["theme_size"] > 1),
            agreeing=heads["agreeing"] if len(view.table("methods")) > 1 else None,
        )
        if number <= VIEWS_DRAWN:
            yield from _figures(view, end, max(SETS_DRAWN // len(views), 2))
        table = replace(table_of(heads, RANKED), explained=number == 1)
        yield Fold(
            f"The best set of each of {len(heads):,} themes",
            [table],
            note="tables/ranked.tsv has all sets",
        )
        yield Fold(
            "The top themes, by set and by gene", list(_details(view, heads.dropna(subset="key")))
        )
    if len(views) > VIEWS_DRAWN:
        yield Text(f"Figures are for the first {VIEWS_DRAWN}; enrichbench.plot draws any.", "note")


def _figures(view: View, end: str, count: int) -> Iterator[Chart]:
    yield from charts(
        "sets",
        view,
        f"top-sets{end}",
        "The top themes",
        f"A mark's area grows with the number of driving genes; it is filled if q < {ALPHA}.",
    )
    yield from charts(
        "themes",
        view,
        f"themes{end}",
        "A map of the themes",
        f"Each mark is a set with q < {ALPHA}, and lines join those that share driving genes. The "
        "best set of each theme is outlined and named.",
    )
    top = view.findings if len(view.findings) else view.heads.head(1)
    for place, (name, title) in enumerate(
        top[["gene_set", "title"]].head(count).to_numpy(), start=1
    ):
        own = replace(view, gene_set=name)
        yield from charts(
            "genes",
            own,
            f"genes{end}-{place}",
            f"The genes of {title}",
            "Its strongest genes, with a column for each sample. Grey is a missing value.",
        ) or charts(
            "running-sum",
            own,
            f"running-sum{end}-{place}",
            f"Where the genes of {title} lie in the ranking",
            "The sum rises at each member (a tick) and falls elsewhere: a peak on the left means "
            "up, a trough on the right down. It illustrates the set and is not the test.",
        )


def _details(view: View, heads: pd.DataFrame) -> Iterator[Fold]:
    results, members = (
        table[table["gene_set"].isin(heads["gene_set"])]
        for table in map(view.table, ("results", "members"))
    )
    several = len(view.table("methods")) > 1 or view.ranked["calibrated"].any()
    methods = tables_by(results, "gene_set", BY_METHOD) if several else {}
    shown = members.groupby("gene_set").head(GENES_SHOWN).merge(view.table("genes"), on="gene")
    genes = tables_by(shown, "gene_set", GENES) if len(shown) else {}
    for name, title, key, size, drivers in heads[
        ["gene_set", "title", "key", "size", "drivers"]
    ].to_numpy():
        theme = view.ranked.loc[view.ranked["group"] == name, "title"].iloc[1:]
        facts = {
            "Id": name,
            "Driving genes": drivers,
            "Similar sets": "; ".join(theme.head(GENES_SHOWN)),
            "Genes below": f"the {GENES_SHOWN} strongest of {size:,}"
            if name in genes and size > GENES_SHOWN
            else "",
        }
        tables = [each[name] for each in (methods, genes) if name in each]
        yield Fold(title, [Facts(facts), *tables], anchor("key", key))
