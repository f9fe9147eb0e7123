"""What was found, in plain words and one figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.output.upgrading import has_themes
from enrichbench.reports.analysis.charts import charts
from enrichbench.reports.analysis.views import View, figure_name, has_guessed_background, views_of
from enrichbench.reports.parts import Beside, Fold, Heading, Part, Report, Section, Text
from enrichbench.reports.tables import Column, table_of
from enrichbench.reports.words import joined

SECTION = Section("Findings")
LISTED_FINDINGS, NAMED_GENES, MOST_ROWS = 6, 8, 200
# Further contrasts and collections are folded away, and still further ones have no figure.
OPEN_VIEWS, VIEWS_DRAWN = 2, 8
COLUMNS = [
    Column("finding", "Finding", "d"),
    Column("title", "Head", meaning="The strongest set that no earlier finding explains."),
    Column("direction", "Direction"),
    Column("effect", "Effect", "+.2f"),
    Column("q", "q", ".2g"),
    Column("size", "Size", ",.0f", "The head's measured genes."),
    Column(
        "specific_title",
        "Most specific",
        meaning="Of the finding's strong sets, the one whose genes changed most.",
    ),
    Column("n_explained", "Explains", ",.0f", "Other called sets that depend on the head's genes."),
    Column("carried_by", "Rests on", meaning="A few genes that carry most of the finding's sets."),
    Column("strongest", "Strongest genes", meaning="Those that are in no earlier finding."),
]


class ListedFinding(NamedTuple):
    number: int
    title: str
    direction: str
    numbers: str
    specific: str
    genes: str
    sets: str


@dataclass(frozen=True)
class FindingList(Part):
    """The first findings of the view with this number. Each links to its rows among all sets."""

    macro = "finding_list"
    view: int
    findings: Sequence[ListedFinding]


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    report.table("ranked", "No method gave a p-value; Methods, below, says why.")
    views = views_of(report.tables)
    # Of many views, the first that has a finding is open.
    opened = next((number for number, view in enumerate(views) if len(view.findings)), 0)
    for number, view in enumerate(views):
        parts = list(_of_view(view, number))
        if number == opened or len(views) <= OPEN_VIEWS:
            if view.name:
                yield Heading(view.name)
            yield from parts
        else:
            first = joined(view.findings["title"], 3)
            count = counted(len(view.findings), "finding")
            yield Fold(view.name, parts, note=f"{count}: {first}" if first else "no finding")
    grouping = "A finding gathers the calls that no longer hold without the genes of its head."
    if has_themes(report.tables):
        grouping = (
            "An earlier release made these results, so a finding is only a group of sets with the "
            "same driving genes. Run the analysis again for fewer, independent findings."
        )
    promise = ": at most that share of the calls is expected to be false alarms"
    if has_guessed_background(report.tables):
        promise = ", which under a guessed background promises no error rate"
    yield Text(
        f"A set is called if q < {views[0].alpha:g}{promise}. Sets overlap, so one change is "
        f"called many times. {grouping}",
        "note",
    )
    if len(views) > VIEWS_DRAWN:
        yield Text(f"Figures are for the first {VIEWS_DRAWN}; enrichbench.plot draws any.", "note")


def _of_view(view: View, number: int) -> Iterator[Part]:
    findings = view.findings
    words: list[Part] = [Text(summary(view), "headline")]
    if len(findings):
        listed = findings.head(LISTED_FINDINGS).to_dict("records")
        words.append(FindingList(number, [_listed(pd.Series(row)) for row in listed]))
        if view.meanings["up"] != "up":
            words.append(Text(f"Up means {view.meanings['up']}.", "note"))
    figure = _figure(view) if number < VIEWS_DRAWN else []
    yield Beside(words, figure)
    if len(findings):
        shown = findings.head(MOST_ROWS)
        table = table_of(shown.assign(strongest=first_genes(shown["genes"], NAMED_GENES)), COLUMNS)
        title = "All findings" if len(shown) == len(findings) else f"The first {MOST_ROWS} findings"
        yield Fold(title, [table], note="tables/findings.tsv")


def _figure(view: View) -> Sequence[Part]:
    if view.findings.empty:
        name = figure_name("top-sets", view.name)
        return charts("sets", view, name, "The sets that came nearest", "None of them is called.")
    name = figure_name("findings", view.name)
    return charts(
        "findings",
        view,
        name,
        "The findings",
        "Each finding is drawn as its head, its strongest set.",
    )


def _listed(row: pd.Series) -> ListedFinding:
    effect = "" if pd.isna(row["effect"]) else f"effect {row['effect']:+.2f}, "
    specific = ""
    if row["specific_title"]:
        specific = f"Most specific: {row['specific_title']} ({row['specific_effect']:+.2f})"
    (genes,) = first_genes(pd.Series([row["genes"]]), NAMED_GENES)
    if row["carried_by"]:
        genes = f"Its sets rest mostly on {row['carried_by']}, so their names may mislead."
    return ListedFinding(
        row["finding"],
        row["title"],
        row["direction"],
        f"{effect}q = {row['q']:.2g}",
        specific,
        genes,
        counted(row["n_explained"] + 1, "set"),
    )


def summary(view: View) -> str:
    """The headline. It says that nothing changed only if the method could have shown a change."""
    ranked, tested = view.ranked, counted(len(view.ranked), "gene set")
    if called := int((ranked["q"] < view.alpha).sum()):
        start = f"{counted(len(view.findings), 'finding')}: {called:,} of {tested}"
        if has_guessed_background(view.tables):
            return (
                f"{start} stood out from a typical background. That is a guess, so some may only "
                "show which tissue the list is from."
            )
        return f"{start} changed."
    best, methods = ranked.iloc[0], view.table("methods")
    nearest = f"{best['title']} (p = {best['p']:.2g}, q = {best['q']:.2g})"
    if limit := methods.loc[methods["recommended"], "limit"].iloc[0]:
        return (
            f"This analysis cannot tell which sets changed. {limit} The first in rank is {nearest}."
        )
    return f"None of {tested} changed clearly. The nearest is {nearest}."


def first_genes(genes: pd.Series, count: int) -> list[str]:
    """The start of each list of genes."""
    return [", ".join(each.split(", ", count)[:count]) for each in genes]
