"""The leaderboard, on the page and as LaTeX."""

from collections.abc import Iterator, Sequence

import pandas as pd

from enrichbench.evaluators.leaderboard import MAIN_SCORE, ordering_score
from enrichbench.evaluators.verdicts import HIGHEST_ALARMS, HIGHEST_RATE
from enrichbench.registry.presets import Scoring
from enrichbench.reports.benchmark.terms import METHOD, SCORES, VERDICT, terms_of
from enrichbench.reports.contestants import OURS, RECONSTRUCTION
from enrichbench.reports.latex import latex_table
from enrichbench.reports.palette import family_style
from enrichbench.reports.parts import File, Fold, Part, Report, Section, Text
from enrichbench.reports.tables import Column, HtmlRow, HtmlTable, available, rows_of, table_of

SECTION = Section("Leaderboard")
FIRST = Column("name", "Method", link="method")
TIER = Column(
    "tier",
    "Tier",
    ".0f",
    "The data cannot tell the methods of a tier from its first one, by Identified. The next tier "
    "starts at the first method that they can.",
)
NOTE = Column("note", "Card")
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
CHECK_COLUMNS = [
    Column("protocol", "Cases"),
    Column("rule", "Share with"),
    Column("rate", "Rate", ".3f"),
    Column("limit", "Limit", ".3f"),
]


def leaderboard_table(
    board: pd.DataFrame, columns: list[Column], focus: str | None = None, merged: bool = True
) -> HtmlTable:
    """The board as a table, with the controls apart.

    If `merged`, identical methods share the row of the first, but the `focus` keeps its own. A
    column `page` may say which methods have a page to link to; by default all do.
    """
    is_twin = (board["same_as"] != "") & (board["method"] != focus) & merged
    twins = board[is_twin].groupby("same_as")["method"].agg(", ".join)
    board = board[~is_twin]
    highlight = (board["method"] == focus).map({True: " focus", False: ""})
    board = board.assign(
        name=board["method"]
        + board["reconstruction"].map({True: "\N{NO-BREAK SPACE}†", False: ""})
        + board["ours"].map({True: "\N{NO-BREAK SPACE}(ours)", False: ""}),
        twins=board["method"].map(twins).astype(object).where(lambda x: x.notna(), ""),
        style=board["family"].map(family_style) + highlight + board.get("style", ""),
        kind=board["family"],
    )
    shown = available(board, columns)
    bodies = {
        "": _marked(board[~board["control"]], shown),
        "Controls": _marked(board[board["control"]], shown),
    }
    return HtmlTable(shown, bodies)


def _marked(board: pd.DataFrame, columns: list[Column]) -> list[HtmlRow]:
    """The rows, with their small print, and with error rates over the limit in bold."""
    rows = rows_of(board, columns)
    for row, values in zip(rows, board.to_dict("records"), strict=True):
        for index, column in enumerate(columns):
            cell = row.cells[index]
            if column is FIRST and values["twins"]:
                cell = cell._replace(below=f"the same as {values['twins']}")
            if column is FIRST and pd.isna(values.get("page", "")):
                cell = cell._replace(anchor="")
            if column is VERDICT and values["borderline"]:
                cell = cell._replace(below="borderline")
            if column is KIND and values["null"] not in ("", "none"):
                cell = cell._replace(below=values["null"])
            if (limit := _limit(column)) is not None and values[column.name] > limit:
                cell = cell._replace(style="high")
            row.cells[index] = cell
    return rows


def _limit(column: Column) -> float | None:
    if column.name.startswith("fpr_"):
        return HIGHEST_RATE
    return {"any_discovery": HIGHEST_ALARMS, TROUBLE.name: 0}.get(column.name)


def _footnotes(board: pd.DataFrame) -> str:
    notes = {"reconstruction": f"† {RECONSTRUCTION}", "ours": f"Ours: {OURS}"}
    return " ".join(note for column, note in notes.items() if board[column].any())


def reading_note(board: pd.DataFrame, order: Sequence[str] = (MAIN_SCORE,)) -> Text:
    """How the table is ordered and marked."""
    score = ordering_score(board, order)
    by = f"verdict, and then of {SCORES[score].heading.lower() if score else 'name'}"
    return Text(
        f"Methods are in order of {'Identified' if score == MAIN_SCORE else by}. Click a heading "
        "to sort, or a method for its details. Small numbers are 95% intervals. Error rates over "
        f"their limit are in bold. {_footnotes(board)}".strip(),
        "note",
    )


@SECTION.add
def leaderboard(report: Report) -> Iterator[Part]:
    board = report.table("leaderboard")
    trouble = [column for column in (TROUBLE, SKIPPED) if board[column.name].any()]
    yield reading_note(board, Scoring(**report.manifest.options["scoring"]).order)
    columns = [FIRST, TIER, VERDICT, KIND, *trouble, *terms_of(report).scores.values()]
    yield leaderboard_table(board, columns, report.focus)


@SECTION.add
def behind_the_verdicts(report: Report) -> Iterator[Part]:
    checks = report.table("verdict_checks").sort_values("method", kind="stable")
    yield Fold("The error rates behind each verdict", [table_of(checks, [METHOD, *CHECK_COLUMNS])])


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
    table = leaderboard_table(board, columns, report.printed_focus, merged=False)
    caption = (
        f"Enrichment methods on {report.manifest.title}, with 95% intervals where there are "
        f"enough diseases. FPR: false-positive rate at p < 0.05. {_footnotes(board)}"
    )
    yield File("leaderboard.tex", "The leaderboard as LaTeX", latex_table(table, caption.strip()))
