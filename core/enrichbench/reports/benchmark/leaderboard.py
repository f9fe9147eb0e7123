"""The leaderboard, on the page and as LaTeX."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.evaluators.leaderboard import ordering_score
from enrichbench.evaluators.verdicts import HIGHEST_RATE
from enrichbench.registry.presets import Scoring
from enrichbench.reports.benchmark.terms import METHOD, SCORES, VERDICT, terms_of
from enrichbench.reports.contestants import OURS, RECONSTRUCTION
from enrichbench.reports.palette import family_style
from enrichbench.reports.paper.latex import latex_table
from enrichbench.reports.parts import File, Fold, Part, Report, Section, Text
from enrichbench.reports.tables import Column, HtmlRow, HtmlTable, available, rows_of, table_of

SECTION = Section("Leaderboard")
FIRST = Column("name", "Method", link="method")
KIND = Column(
    "kind",
    "Family, null",
    meaning="The kind of method, and what it claims to test. Competitive: the pathway's genes "
    "differ no more than other genes. Self-contained: they do not differ at all. Hybrid: "
    "some of both.",
)
TROUBLE = Column(
    "failed",
    "Failed cases",
    ",.0f",
    "Cases that crashed or hit a limit; the method's details have the logs.",
)
SKIPPED = Column(
    "skipped", "Skipped cases", ",.0f", "Cases that the method declined, or that the table lacks."
)


def leaderboard_table(
    board: pd.DataFrame, columns: list[Column], own: str | None = None
) -> HtmlTable:
    focus = (board["method"] == own).map({True: " focus", False: ""})
    board = board.assign(
        name=board["method"]
        + board["reconstruction"].map({True: "\N{NO-BREAK SPACE}†", False: ""})
        + board["ours"].map({True: "\N{NO-BREAK SPACE}(ours)", False: ""}),
        style=board["family"].map(family_style) + focus + board.get("style", ""),
        kind=board["family"],
    )
    shown = available(board, columns)
    bodies = {
        "": _marked(board[~board["control"]], shown),
        "Controls, blind to the groups": _marked(board[board["control"]], shown),
    }
    return HtmlTable(shown, bodies)


def _marks(board: pd.DataFrame) -> str:
    notes = {"reconstruction": f"† {RECONSTRUCTION}", "ours": f"Ours: {OURS}"}
    return " ".join(note for column, note in notes.items() if board[column].any())


def reading_note(board: pd.DataFrame, scoring: Scoring) -> Text:
    then = SCORES[name].heading.lower() if (name := ordering_score(board, scoring)) else "name"
    return Text(
        f"Methods are in order of verdict, and then of {then}. Click a heading to sort, or a "
        "method for its details. Small figures are 95% intervals. "
        f"False-positive rates above {HIGHEST_RATE:g} are in bold. " + _marks(board),
        "note",
    )


def _marked(board: pd.DataFrame, columns: list[Column]) -> list[HtmlRow]:
    rows = rows_of(board, columns)
    for row, (_, values) in zip(rows, board.iterrows(), strict=True):
        for index, column in enumerate(columns):
            if column is KIND and values["null"] not in ("", "none"):
                row.cells[index] = row.cells[index]._replace(below=values["null"])
            limit = HIGHEST_RATE if column.name.startswith("fpr_") else 0
            limited = column is TROUBLE or column.name.startswith("fpr_")
            if limited and values[column.name] > limit:
                row.cells[index] = row.cells[index]._replace(style="high")
    return rows


@SECTION.add
def leaderboard(report: Report) -> Iterator[Part]:
    board = report.table("leaderboard")
    trouble = [column for column in (TROUBLE, SKIPPED) if board[column.name].any()]
    yield reading_note(board, Scoring(**report.manifest.options["scoring"]))
    yield leaderboard_table(
        board, [FIRST, KIND, VERDICT, *trouble, *terms_of(report).scores.values()], report.focus
    )


@SECTION.add
def on_common_sets(report: Report) -> Iterator[Part]:
    common = report.table("common_set_scores")
    if (count := common["sets"].iloc[0]) < len(report.table("sets")):
        title = f"The scores on just the {count:,} pathways that every method tests"
        yield Fold(title, [table_of(common, [METHOD, *terms_of(report).scores.values()])])


@SECTION.add
def for_print(report: Report) -> Iterator[Part]:
    board = report.for_print(report.table("leaderboard"))
    terms = terms_of(report)
    columns = [FIRST, VERDICT, *terms.printed]
    table = leaderboard_table(board, columns, report.printed_focus)
    caption = (
        f"Enrichment methods on {report.manifest.title}, with 95% intervals where there are "
        f"enough diseases. FPR: false-positive rate at p < 0.05. {_marks(board)}"
    )
    yield File("leaderboard.tex", "The leaderboard as LaTeX", latex_table(table, caption.strip()))
