"""The site's page for each method."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from enrichbench.evaluators.leaderboard import collection_scores, leaderboard, paired_differences
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.tidy import ratio, stacked
from enrichbench.evaluators.verdicts import verdict_checks
from enrichbench.model import Floats
from enrichbench.reports.benchmark.focus import against_rivals, standing
from enrichbench.reports.benchmark.leaderboard import CHECK_COLUMNS
from enrichbench.reports.benchmark.terms import METHOD, SCORES, VERDICT, Terms
from enrichbench.reports.contestants import method_facts
from enrichbench.reports.pages import write_page
from enrichbench.reports.parts import Bullets, Facts, Part, Text
from enrichbench.reports.tables import Column, HtmlTable, anchor, table_of
from enrichbench.scorecards.comparing import SuiteBoard

HOME = "index.html"
COMPARED = ("identified", "found", "specific_gain", "power")


def linked(table: HtmlTable) -> HtmlTable:
    """The table with its methods linked to their pages, and without its columns' meanings."""
    return dataclasses.replace(table, links="{}.html", explained=False)


def write_method_pages(folder: Path, board: SuiteBoard, terms: Terms) -> None:
    """A page for each card, on which it is set against the others of its group."""
    for group in board.groups:
        scores = Scores(group.standings)
        table = leaderboard(scores)
        by_collection = stacked([table.assign(collection="all"), collection_scores(scores)])
        pairs, checks = paired_differences(scores), verdict_checks(scores)
        rivals = [x.label for x in group.standings.contestants if x.is_rival]
        for index, card in enumerate(group.cards):
            label = card.method.label
            twins = table.loc[table["same_as"] == label, ["method"]]
            facts = method_facts(card.method) | {
                f"Tuned on {board.title}": "yes" if card.was_tuned else "no, says its card",
                "Same results as": table.loc[table["method"] == label, "same_as"].item(),
                "Its card": group.note,
                "Install": card.install,
            }
            columns = [Column("collection", "Collection"), VERDICT, *terms.scores.values()]
            own_checks = checks[checks["method"] == label] if len(checks) else checks
            sections: dict[str, Sequence[Part]] = {
                "The method": [Text(card.method.summary), Facts(facts)],
                "Identical methods": [linked(table_of(twins, [METHOD]))] if len(twins) else [],
                "Scores": [table_of(by_collection[by_collection["method"] == label], columns)],
                "Its verdict": [table_of(own_checks, CHECK_COLUMNS)] if len(own_checks) else [],
                "Against each rival": list(_rivals(label, pairs, rivals, terms)),
                "Each dataset": [_by_dataset(scores, index, terms)],
            }
            filled = {name: parts for name, parts in sections.items() if parts}
            page = folder / f"{anchor('method', label)}.html"
            write_page(page, label, f"A method on {board.title} · enrichbench", filled, HOME)


def _rivals(label: str, pairs: pd.DataFrame, rivals: list[str], terms: Terms) -> Iterator[Part]:
    table = against_rivals(pairs, label) if len(pairs) else pd.DataFrame(columns=["method"])
    table = table[table["method"].isin(rivals)]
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
    yield linked(table_of(wide, columns, f"{label} minus each rival, with paired 95% intervals"))


def _by_dataset(scores: Scores, index: int, terms: Terms) -> Part:
    standings, rows = scores.standings, scores.panel.rows

    def share(protocol: str, part: str, whole: str) -> Floats:
        return ratio(*(standings.counts(protocol, name)[index] for name in (part, whole)))

    table = rows.assign(
        found=share(scores.known, "found", "true"),
        found_elsewhere=share(scores.known, "found_elsewhere", "elsewhere"),
        called=scores.observed("called")[index] / rows["sets"],
        rank_score=scores.merits[index],
        **{x.column("fpr"): share(x.name, "called", "counted") for x in standings.nulls()},
    )
    shown = ("found", "found_elsewhere", "called", "rank_score", *terms.rates)
    columns = [
        Column("collection", "Collection"),
        Column("dataset", "Dataset"),
        Column("disease", "Condition"),
        Column("samples", "Smaller group", ".0f"),
        *(terms.scores[name] for name in shown),
    ]
    return linked(table_of(table, columns))
