"""`leaderboard`: the published results."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.evaluators.overall import size_band
from enrichbench.model.input_kinds import INPUT_KINDS, InputKind
from enrichbench.output.folder import Output
from enrichbench.output.tables import write_tsv
from enrichbench.scorecards import published
from enrichbench.scorecards.answers import Answers
from enrichbench.scorecards.comparing import SuiteBoard, board_of
from enrichbench.scorecards.reading import LoadedCard, read_cards

log = logging.getLogger(__name__)
USUAL_SUITE = "causes"
SITE_FILES = ("leaderboard.tsv", "index.html", "figures", "method-*.html")


def leaderboard(
    suite: str | None = None,
    *,
    input: InputKind | None = None,
    group_size: int | None = None,
    collection: str | None = None,
    cards: str | Path | Iterable[str | Path] = (),
    out: str | Path | None = None,
) -> pd.DataFrame:
    """The published results, from the package's scorecards. Nothing is downloaded.

    It gives one suite's leaderboard; or, for a kind of input, one ranking over several suites.

    Parameters
    ----------
    suite
        A published suite, such as `encode`, or the name of your own if `cards` are of it. By
        default `causes`; or with `input` or `group_size`, all suites that every ranked method ran.
    input
        `matrix`, `table` or `list`: rank the methods that need no more than this.
    group_size
        Rank on the studies with about this many samples in a group: 2 or 3, 4 to 9, or 10 or more.
    collection
        One collection of gene sets; by default all of the suite's together.
    cards
        More scorecards, or folders of them. Each replaces a published one of the same label.
    out
        A folder for `leaderboard.tsv` and a static site with its figures.

    Returns
    -------
    pandas.DataFrame
        A row for each method, best first, with its tier, its verdict, and its scores with their
        intervals. With `input` or `group_size`, `attrs["answer"]` says in words which to use.

    Examples
    --------
    >>> board = enrichbench.leaderboard("causes", collection="hallmark")
    >>> board = enrichbench.leaderboard(input="table")
    """
    output = Output(out, SITE_FILES, "leaderboard")
    if input not in (None, *INPUT_KINDS):
        raise unknown("input", str(input), INPUT_KINDS)
    if group_size is not None and group_size < 2:
        raise EnrichbenchError(f"the group size must be at least 2, not {group_size}")
    paths = [cards] if isinstance(cards, str | Path) else cards
    given = read_cards(Path(each).expanduser() for each in paths)
    over_suites = input is not None or group_size is not None
    kind, band = input or "matrix", None if group_size is None else size_band(group_size)

    if over_suites and suite is None and collection is None:
        boards, notices = _all_boards(given)
        board = boards.get(USUAL_SUITE) or next(iter(boards.values()))
    else:
        name = suite or USUAL_SUITE
        board, notices = _board(name, given)
        board = _in_collection(board, collection)
        boards = {name: board}
        if out is not None and not over_suites and name in published.published_suites():
            # Every site opens with the same answer, whichever suite it goes on to show.
            boards = _all_boards(given)[0]

    answers = Answers(boards)
    if over_suites:
        table = answers.required(kind, band).table
        table.attrs["answer"] = " ".join(answers.sentences(kind, band))
        notices += answers.cautions(kind, band)
    else:
        table = board.table()
        notices += board.notices()
    if out is not None:
        # Imported here, so that printing the table does not wait for the drawing library.
        from enrichbench.reports.site import write_site

        with output.staging() as folder:
            write_tsv(table, folder / "leaderboard.tsv")
            is_published = board.title in published.published_suites()
            sizes = pd.read_csv(published.SAMPLE_SIZES, sep="\t") if is_published else None
            write_site(folder, answers, kind, band, board, sizes)
    for notice in notices:
        log.warning(notice)
    return table


def _board(suite: str, given: list[LoadedCard]) -> tuple[SuiteBoard, list[str]]:
    own_suite = given and suite not in published.published_suites()
    return board_of([] if own_suite else published.published_cards(suite), given)


def _all_boards(given: list[LoadedCard]) -> tuple[dict[str, SuiteBoard], list[str]]:
    """The board of each published suite, and of any other that the given cards are of."""
    by_suite = defaultdict(list)
    for each in given:
        by_suite[each.card.title].append(each)
    boards, notices = {}, []
    for suite in dict.fromkeys([*published.published_suites(), *by_suite]):
        boards[suite], own = _board(suite, by_suite[suite])
        notices += own
    return boards, notices


def _in_collection(board: SuiteBoard, collection: str | None) -> SuiteBoard:
    if collection is None:
        return board
    known = board.groups[0].standings.collections
    if collection not in known:
        raise unknown("collection", collection, filter(None, known))
    return board.narrowed(lambda rows: rows["collection"] == collection)
