"""The published leaderboard as static pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.evaluators.overall import GROUP_SIZES, takes
from enrichbench.evaluators.rewiring import graph_gain
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings
from enrichbench.evaluators.verdicts import VALID
from enrichbench.model.input_kinds import INPUT_KINDS, InputKind
from enrichbench.needs.table import NEEDS
from enrichbench.output.manifest import ContestantRecord
from enrichbench.reports.benchmark import graphs
from enrichbench.reports.benchmark.leaderboard import (
    FIRST,
    KIND,
    NOTE,
    TIER,
    leaderboard_table,
    reading_note,
)
from enrichbench.reports.benchmark.terms import SCORES, VERDICT, Terms
from enrichbench.reports.pages import picture, write_page
from enrichbench.reports.parts import Bullets, Chart, Facts, Filtered, Part, Text, Verbatim
from enrichbench.reports.site_figures import curves, overview
from enrichbench.reports.site_methods import HOME, linked, write_method_pages
from enrichbench.reports.tables import Column, HtmlTable, available
from enrichbench.scorecards.answers import INPUT_WORDS, Answers
from enrichbench.scorecards.comparing import SuiteBoard

ANY_SIZE = "any size"
NEEDING = ("anything", "no network or topology", "gene statistics only", "a gene list only")
ANSWER_SCORES = (
    *("identified", "any_discovery", "found", "found_elsewhere"),
    *("identified_uncut", "power"),
)


def write_site(
    folder: Path,
    answers: Answers,
    kind: InputKind,
    band: str | None,
    board: SuiteBoard,
    sizes: pd.DataFrame | None = None,
) -> None:
    """Write `index.html`, and a page for each method. Links are relative; nothing else is loaded.

    The site opens with the answer for one `kind` of input and `band` of group sizes, and goes on
    to one suite's `board`. `sizes` is a table of results by sample size.
    """
    standings, table = board.groups[0].standings, board.table()
    terms = Terms(standings.records)
    sections: dict[str, Sequence[Part]] = {
        "The answer": list(_answer(answers, kind, band, set(table["method"]))),
        f"All scores on {board.title}": [
            Text(" ".join([extent(standings), *board.notices()])),
            *overview(table),
            _filtered(board, terms),
            Facts(
                {
                    column.heading: column.meaning
                    for column in available(table, [TIER, VERDICT, *terms.scores.values()])
                }
            ),
        ],
        graphs.SECTION.title: list(_graph_gains(Scores(standings), table, terms)),
        "Sample size": [] if sizes is None else [curves(sizes)],
        "Add your method": [
            Verbatim(
                f"enrichbench run {board.title} --methods mine.py --with-published --out mine\n"
                "enrichbench publish mine"
            ),
            Text("CONTRIBUTING.md in enrichbench's repository says how to submit the scorecard."),
        ],
    }
    figures = folder / "figures"
    figures.mkdir()
    drawn = {
        name: [
            picture(x, x.table, figures, with_pdf=True) if isinstance(x, Chart) else x
            for x in parts
        ]
        for name, parts in sections.items()
        if parts
    }
    write_page(folder / HOME, "Which enrichment method?", "The leaderboard of enrichbench", drawn)
    write_method_pages(folder, board, terms)


def extent(standings: Standings) -> str:
    """A sentence on the size of the evidence."""
    rows = standings.panel.rows
    sets = rows.drop_duplicates("collection")["sets"].sum()
    return (
        f"{counted(rows['dataset'].nunique(), 'dataset')} of "
        f"{counted(rows['disease'].nunique(), 'condition')}, and {counted(sets, 'gene set')}."
    )


def _answer(
    answers: Answers, kind: InputKind, band: str | None, with_pages: set[str]
) -> Iterator[Part]:
    """The answer that was asked for, and menus that give it for other inputs and group sizes."""
    yield Bullets(answers.sentences(kind, band), "answer")
    kinds = [kind, *(each for each in INPUT_KINDS if each != kind)]
    bands = [band, *(each for each in (None, *GROUP_SIZES) if each != band)]
    views: dict[tuple[int, ...], Sequence[Part]] = {}
    for (i, own_kind), (j, own_band) in product(enumerate(kinds), enumerate(bands)):
        # The first view's sentences already stand above the menus.
        parts: list[Part] = (
            [Bullets(answers.sentences(own_kind, own_band), "answer")] if i or j else []
        )
        if ranking := answers.ranking(own_kind, own_band):
            parts.append(_ranking_table(ranking.table, ranking.suites, with_pages))
            cautions = answers.cautions(own_kind, own_band)
            parts.append(Text(" ".join([*cautions, reading_note(ranking.table).text]), "note"))
        views[i, j] = parts
    if any(answers.ranking(each) for each in kinds):
        menus = {
            "You have": [INPUT_WORDS[each] for each in kinds],
            "Studies of": [each or ANY_SIZE for each in bands],
            "Show": ["all methods", "valid methods"],
        }
        yield Filtered(menus, views)


def _ranking_table(table: pd.DataFrame, suites: Sequence[str], with_pages: set[str]) -> HtmlTable:
    by_suite = [
        Column(f"identified_on_{name}", f"On {name}", ".2f", f"Identified, on {name} alone.")
        for name in suites
        if len(suites) > 1
    ]
    columns = [FIRST, TIER, VERDICT, *(SCORES[name] for name in ANSWER_SCORES), *by_suite]
    valid = (table["verdict"] == VALID) & ~table["control"]
    shown = table.assign(
        style=np.where(valid, " keep0 keep1", " keep0"),
        page=table["method"].where(table["method"].isin(with_pages)),
    )
    return linked(leaderboard_table(shown, [*columns, Column("input", "Takes")]))


def _graph_gains(scores: Scores, board: pd.DataFrame, terms: Terms) -> Iterator[Part]:
    if len(table := graph_gain(scores)):
        drawn = table[table["score"].isin(graphs.DRAWN)]
        yield from graphs.gains(drawn.merge(board[["method", "family"]]), terms)


def _row_classes(method: ContestantRecord) -> str:
    """A class for each choice in NEEDING under which the method's row stays on the page."""
    no_graph = not any(NEEDS[name].remedy for name in method.needs if name in NEEDS)
    fits = [True, no_graph, no_graph and takes(method, "table"), no_graph and takes(method, "list")]
    return "".join(f" keep{choice}" for choice, fit in enumerate(fits) if fit)


def _filtered(board: SuiteBoard, terms: Terms) -> Filtered:
    """The suite's leaderboard for each choice of a collection and of a group size."""
    rows = board.groups[0].standings.panel.rows
    bands = {"no samples": (0, 0), **GROUP_SIZES}
    sizes: Mapping[str, tuple[float, float]] = {"all": (0, np.inf)} | {
        name: ends for name, ends in bands.items() if rows["samples"].between(*ends).nunique() > 1
    }
    names = list(rows["collection"].unique())
    collections = {"all": names} | {name: [name] for name in names if len(names) > 1}
    styles = {card.method.label: _row_classes(card.method) for card in board.cards}
    columns = [FIRST, TIER, VERDICT, NOTE, KIND, *terms.scores.values()]

    def view(chosen: list[str], ends: tuple[float, float]) -> list[Part]:
        part = board.narrowed(lambda x: x["collection"].isin(chosen) & x["samples"].between(*ends))
        if not part.groups:
            return [Text("No dataset of this collection has such groups.", "absent")]
        table, standings = part.table(), part.groups[0].standings
        note = f"{extent(standings)} {reading_note(table, standings.scoring.order).text}"
        shown = table.assign(style=table["method"].map(styles))
        return [Text(note, "note"), linked(leaderboard_table(shown, columns))]

    views: dict[tuple[int, ...], Sequence[Part]] = {
        (i, j): view(chosen, ends)
        for (i, chosen), (j, ends) in product(
            enumerate(collections.values()), enumerate(sizes.values())
        )
    }
    return Filtered({"Collection": [*collections], "Samples": [*sizes], "Needs": NEEDING}, views)
