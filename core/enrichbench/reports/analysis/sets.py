"""The ranked sets, their figures and their genes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.rows import Rows
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.palette import BLACK, BLUE, GREEN, GREY, RED, Look
from enrichbench.reports.parts import (
    Chart,
    Facts,
    Fold,
    Part,
    Report,
    Section,
    Text,
    present,
    set_titles,
)
from enrichbench.reports.tables import Column, anchor, table_of, tables_by

SECTION = Section("Gene sets")
LISTED, DOTTED, WALKED, GENES_SHOWN = 500, 20, 6, 200
DIRECTIONS = {
    "up": Look(RED, "^"),
    "down": Look(BLUE, "v"),
    "mixed": Look(GREEN, "o"),
    "no direction": Look(GREY, "s"),
}
RANKED = [
    Column("title", "Gene set", link="gene_set"),
    Column("size", "Genes", ",.0f", "The set's genes that were measured."),
    Column(
        "direction",
        "Direction",
        meaning="Which way three quarters or more of its changed genes go; else mixed.",
    ),
    Column(
        "p",
        "p",
        ".2g",
        "The recommended method's p-value, calibrated on permuted labels where that was possible.",
    ),
    Column(
        "q",
        "q",
        ".2g",
        "The p-value adjusted for the number of sets: the expected share of false discoveries "
        "down to this one.",
    ),
    Column("agreeing", "Methods agreeing", ".0f", "Other methods that give the set p < 0.05."),
    Column(
        "n_drivers",
        "Changed",
        ",.0f",
        "Its genes with p < 0.05; without p-values, the listed ones or those in the top tenth "
        "of the ranking.",
    ),
    Column("drivers", "Most changed genes"),
    Column(
        "like",
        "Grouped with",
        meaning="A better set that is significant through mostly the same changed genes.",
    ),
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
    Column("gene", "Gene"),
    Column("effect", "log2 fold change", ".2f"),
    Column("t", "Statistic", ".2f"),
    Column("p", "p", ".2g"),
    Column("q", "q", ".2g"),
]


def _ranked(report: Report) -> pd.DataFrame:
    ranked = report.table("ranked")
    titles = dict(zip(ranked["gene_set"], set_titles(ranked), strict=True))
    like = ranked["group"].map(titles).where(ranked["group"] != ranked["gene_set"], "")
    return ranked.assign(title=ranked["gene_set"].map(titles), like=like)


@SECTION.add
def ranking(report: Report) -> Iterator[Part]:
    ranked = _ranked(report)
    cut = f" These are the first {LISTED} of {len(ranked):,}; tables/ranked.tsv has all."
    yield Text(
        "Click a heading to sort, or a set for its details."
        + (cut if len(ranked) > LISTED else ""),
        "note",
    )
    yield table_of(ranked.head(LISTED), RANKED)


@SECTION.add
def dot_plot(report: Report) -> Iterator[Part]:
    top = _ranked(report).head(DOTTED)
    yield Chart(
        "top-sets",
        "The top gene sets",
        f"By {top['method'].iloc[0]}. A mark's area grows with the number of changed genes; it is "
        f"filled if q < {ALPHA}.",
        top[["gene_set", "title", "size", "n_drivers", "direction", "p", "q"]],
        _draw_dots,
    )


def _draw_dots(table: pd.DataFrame) -> Sheet:
    ways = table["direction"].replace("", "no direction")
    key = {way: look for way, look in DIRECTIONS.items() if (ways == way).any()}
    titles = ["\N{MINUS SIGN}log10 p", "Share of its genes changed"]
    rows = Rows(table, titles, by="title", key=key, line=0.17)
    strength = -np.log10(table["p"].clip(lower=1e-300))
    areas = 10 + 60 * table["n_drivers"] / max(table["n_drivers"].max(), 1)
    for axes, x in zip(rows.panels, (strength, table["n_drivers"] / table["size"]), strict=True):
        for way, (colour, marker) in key.items():
            own = (ways == way).to_numpy()
            fill = np.where(table["q"][own] < ALPHA, colour, "white")
            axes.scatter(
                x[own],
                rows.at(table)[own],
                areas[own],
                fill,
                marker=marker,
                edgecolors=colour,
                lw=0.7,
            )
    rows.scale(rows.panels[0], "linear")
    rows.panels[0].set_xlim(0, 1.1 * max(strength.max(), 1))
    rows.scale(rows.panels[1], "share")
    return rows


def running_sum(scores: pd.Series, members: pd.Series) -> pd.DataFrame:
    """The sum just before and after each member, walking down the genes by signed score."""
    scores = scores.sort_values(ascending=False, kind="stable")
    places = np.flatnonzero(scores.index.isin(members))
    weights = np.abs(scores.to_numpy()[places])
    rises = weights / weights.sum() if weights.any() else np.ones(len(places)) / max(len(places), 1)
    fallen = (places - np.arange(len(places))) / max(len(scores) - len(places), 1)
    after = np.cumsum(rises) - fallen
    walk = {
        "gene": scores.index[places],
        "rank": places + 1,
        "before": after - rises,
        "after": after,
    }
    return pd.DataFrame(walk).assign(genes=len(scores))


@SECTION.add
def running_sums(report: Report) -> Iterator[Part]:
    top, members = _ranked(report).head(WALKED), report.table("members")
    genes = report.table("genes").set_index("gene")
    scores = genes["t"] if genes["t"].notna().any() else genes["effect"]
    scores = scores[np.isfinite(scores.astype(float))]
    walks = [
        running_sum(scores, members[members["gene_set"] == name]["gene"]).assign(title=title)
        for name, title in zip(top["gene_set"], top["title"], strict=True)
    ]
    yield Chart(
        "running-sums",
        "Where the top sets' genes lie in the ranking",
        "Genes run from most raised to most lowered in the cases. The sum rises at each member "
        "(a tick), by the size of its statistic, and falls elsewhere: a peak on the left means "
        "up, a trough on the right down. It illustrates the set and is not the test.",
        present(pd.concat(walks), "Running sums need a signed statistic for each gene."),
        _draw_walks,
    )


def _draw_walks(table: pd.DataFrame) -> Sheet:
    walks, genes = dict(list(table.groupby("title", sort=False))), table["genes"].iloc[0]
    sheet, made = panels(
        [str(title) for title in walks], 2, "Rank of the gene", "Running sum", shape=0.35
    )
    for axes, walk in zip(made, walks.values(), strict=True):
        heights = np.r_[0, walk[["before", "after"]].to_numpy().ravel(), 0]
        axes.plot(np.r_[0, walk["rank"].repeat(2), genes], heights, color=GREEN)
        axes.axhline(0, color=GREY, lw=0.4)
        axes.vlines(walk["rank"], 0, 0.1, color=BLACK, lw=0.3, transform=axes.get_xaxis_transform())
        span = max(np.ptp(heights), 0.1)
        axes.set(xlim=(0, genes), ylim=(heights.min() - 0.2 * span, heights.max() + 0.05 * span))
        axes.locator_params(nbins=4)
    return sheet


@SECTION.add
def details(report: Report) -> Iterator[Part]:
    ranked, results = _ranked(report), report.table("results")
    titles, top = dict(zip(ranked["gene_set"], ranked["title"], strict=True)), ranked.head(LISTED)
    methods = tables_by(results[results["gene_set"].isin(top["gene_set"])], "gene_set", BY_METHOD)
    members = report.tables["members"].groupby("gene_set").head(GENES_SHOWN)
    genes = (
        tables_by(members.merge(report.table("genes"), on="gene"), "gene_set", GENES)
        if len(members)
        else {}
    )
    folds = []
    for name, title, group, size, drivers in top[
        ["gene_set", "title", "group", "size", "drivers"]
    ].to_numpy():
        facts = {
            "Id": name,
            "Most changed genes": drivers,
            "Shares its changed genes with": titles[group] if group != name else "",
            "Genes below": f"the {GENES_SHOWN} most changed of {size:,}"
            if name in genes and size > GENES_SHOWN
            else "",
        }
        parts = [Facts(facts), methods[name], *([genes[name]] if name in genes else [])]
        folds.append(Fold(title, parts, anchor("gene_set", name)))
    yield Fold("Each set, by method and by gene", folds)
