"""The published leaderboard as static pages."""

import dataclasses
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.evaluators.leaderboard import collection_scores, leaderboard, paired_differences
from enrichbench.evaluators.rewiring import graph_gain
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings
from enrichbench.evaluators.tidy import ratio
from enrichbench.needs.table import NEEDS
from enrichbench.output.manifest import ContestantRecord
from enrichbench.reports.benchmark import graphs
from enrichbench.reports.benchmark.answer import sentences
from enrichbench.reports.benchmark.focus import against_rivals, standing
from enrichbench.reports.benchmark.leaderboard import FIRST, KIND, leaderboard_table, reading_note
from enrichbench.reports.benchmark.terms import METHOD, SCORES, VERDICT, Terms
from enrichbench.reports.contestants import method_facts
from enrichbench.reports.pages import picture, write_page
from enrichbench.reports.parts import Bullets, Chart, Facts, Filtered, Part, Text, Verbatim
from enrichbench.reports.site_figures import curves, overview
from enrichbench.reports.tables import Column, HtmlTable, anchor, available, table_of
from enrichbench.scorecards.card import Scorecard

HOME = "index.html"
SIZES = {
    "no samples": (0, 0),
    "2 or 3 a group": (1, 3),
    "4 to 9 a group": (4, 9),
    "10 or more a group": (10, np.inf),
}
HAVING = ("anything", "no network or topology", "gene statistics only", "a gene list only")
COMPARED = ("found", "specific_gain", "power")


def write_site(
    folder: Path,
    scores: Scores,
    cards: Sequence[Scorecard],
    notices: Sequence[str],
    sizes: pd.DataFrame | None = None,
) -> None:
    """`index.html`, and a page for each method. Links are relative, and nothing else is loaded.

    `sizes` is a table of results by sample size.
    """
    standings, title = scores.standings, cards[0].title
    board, pairs, terms = leaderboard(scores), paired_differences(scores), Terms(standings.records)
    answer = [Text(" ".join([_extent(standings), *notices]))]
    sections: dict[str, Sequence[Part]] = {
        "The answer": [*answer, Bullets(sentences(board, pairs, terms), "answer")],
        "Leaderboard": [
            *overview(board, terms),
            _filtered(standings, terms),
            _meanings(board, terms),
        ],
        graphs.SECTION.title: list(_graph_gains(scores, board, terms)),
        "Sample size": [] if sizes is None else [curves(sizes)],
        "Add your method": [
            Verbatim(
                f"enrichbench run {cards[0].title} --methods mine.py --with-published --out mine\n"
                "enrichbench publish mine"
            ),
            Text("CONTRIBUTING.md in enrichbench's repository says how to submit the scorecard."),
        ],
    }
    (figures := folder / "figures").mkdir()
    sections = {
        name: [picture(x, x.table, figures) if isinstance(x, Chart) else x for x in parts]
        for name, parts in sections.items()
        if parts
    }
    write_page(folder / HOME, title, "Leaderboard of enrichment methods · enrichbench", sections)
    rows = pd.concat([board.assign(collection="all"), collection_scores(scores)])
    rivals = [x.label for x in standings.contestants if x.is_rival]
    for index, card in enumerate(cards):
        label = card.method.label
        own = against_rivals(pairs, label) if len(pairs) else pd.DataFrame(columns=["method"])
        sections = {
            "The method": [
                Text(card.method.summary),
                Facts(method_facts(card.method) | {"Install": card.install}),
            ],
            "Scores": [
                *answer,
                table_of(
                    rows[rows["method"] == label],
                    [Column("collection", "Collection"), VERDICT, *terms.scores.values()],
                ),
            ],
            "Against each rival": list(_rivals(label, own[own["method"].isin(rivals)], terms)),
            "Each dataset": [_by_dataset(scores, index, terms)],
        }
        page = folder / f"{anchor('method', label)}.html"
        write_page(page, label, f"A method on {title} · enrichbench", sections, HOME)


def _graph_gains(scores: Scores, board: pd.DataFrame, terms: Terms) -> Iterator[Part]:
    if len(table := graph_gain(scores)):
        drawn = table[table["score"].isin(graphs.DRAWN)]
        yield from graphs.gains(drawn.merge(board[["method", "family"]]), terms)


def _extent(standings: Standings) -> str:
    rows = standings.panel.rows
    sets = rows.drop_duplicates("collection")["sets"].sum()
    return (
        f"{counted(rows['dataset'].nunique(), 'dataset')} of "
        f"{counted(rows['disease'].nunique(), 'condition')}, and {counted(sets, 'gene set')}."
    )


def _linked(table: HtmlTable) -> HtmlTable:
    return dataclasses.replace(table, links="{}.html", explained=False)


def _meanings(board: pd.DataFrame, terms: Terms) -> Part:
    return Facts(
        {x.heading: x.meaning for x in available(board, [VERDICT, *terms.scores.values()])}
    )


def _kept_by(record: ContestantRecord) -> str:
    """The classes of the choices in HAVING that leave a method on the board."""
    needs = [NEEDS[name] for name in record.needs if name in NEEDS]
    no_graph = not any(need.remedy for need in needs)
    no_samples = no_graph and not any(need.of_samples for need in needs)
    fits = [True, no_graph, no_samples, no_samples and not {"genes", "given"} & {*record.needs}]
    return "".join(f" keep{choice}" for choice, fit in enumerate(fits) if fit)


def _filtered(standings: Standings, terms: Terms) -> Filtered:
    rows = standings.panel.rows
    sizes = {name: rows["samples"].between(*ends) for name, ends in SIZES.items()}
    collections = {name: rows["collection"] == name for name in standings.collections}
    menus = {
        label: {"all": pd.Series(True, rows.index)}
        | {name: x for name, x in choices.items() if x.any() and not x.all()}
        for label, choices in {"Collection": collections, "Samples": sizes}.items()
    }
    styles = {each.label: _kept_by(each) for each in standings.contestants}
    views: dict[tuple[int, ...], Sequence[Part]] = {}
    for (i, a), (j, b) in product(*(enumerate(each.values()) for each in menus.values())):
        views[i, j] = [Text("No dataset of this collection has such groups.", "absent")]
        if len(chosen := np.flatnonzero(a & b)):
            part = standings.on(chosen)
            board = leaderboard(Scores(part))
            table = leaderboard_table(
                board.assign(style=board["method"].map(styles)),
                [FIRST, KIND, VERDICT, *terms.scores.values()],
            )
            note = reading_note(board, part.scoring).text
            views[i, j] = [Text(f"{_extent(part)} {note}", "note"), _linked(table)]
    return Filtered({**{label: list(x) for label, x in menus.items()}, "Needs": HAVING}, views)


def _rivals(label: str, table: pd.DataFrame, terms: Terms) -> Iterator[Part]:
    if table.empty:
        yield Text("There is no rival with the same scores.", "absent")
        return
    by_score = {name: table[table["score"] == name] for name in COMPARED}
    by_score = {name: rows for name, rows in by_score.items() if len(rows)}
    yield Bullets([standing(label, name, rows, terms) for name, rows in by_score.items()])
    wide = pd.DataFrame({"method": table["method"].unique()})
    for name, rows in by_score.items():
        ends = {f"difference{end}": f"{name}{end}" for end in ("", "_low", "_high")}
        wide = wide.merge(rows[["method", *ends]].rename(columns=ends), how="left")
    columns = [METHOD, *(SCORES[name]._replace(spec="+.3f") for name in by_score)]
    yield _linked(table_of(wide, columns, f"{label} minus each rival, with paired 95% intervals"))


def _by_dataset(scores: Scores, index: int, terms: Terms) -> Part:
    standings, rows = scores.standings, scores.standings.panel.rows
    known = standings.headline("known").name

    def share(protocol: str, *names: str) -> np.ndarray:
        return ratio(*(standings.counts(protocol, name)[index] for name in names))

    table = rows.assign(
        found=share(known, "found", "true"),
        called=standings.counts(known, "called")[index] / rows["sets"],
        rank_score=scores.merits[index],
        **{x.column("fpr"): share(x.name, "called", "counted") for x in standings.nulls()},
    )
    columns = [
        Column("collection", "Collection"),
        Column("dataset", "Dataset"),
        Column("disease", "Condition"),
        Column("samples", "Smaller group", ".0f"),
        *(terms.scores[name] for name in ("found", "called", "rank_score", *terms.rates)),
    ]
    return _linked(table_of(table, columns))
