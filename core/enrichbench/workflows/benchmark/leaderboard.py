"""`leaderboard`: the published results."""

import logging
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import unknown
from enrichbench.evaluators import leaderboard as tables
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import side_by_side
from enrichbench.output.folder import Output
from enrichbench.output.identity import unshared
from enrichbench.output.tables import write_tsv
from enrichbench.scorecards import shelf

log = logging.getLogger(__name__)


def leaderboard(
    suite: str = "causes",
    *,
    collection: str | None = None,
    cards: str | Path | Iterable[str | Path] = (),
    out: str | Path | None = None,
) -> pd.DataFrame:
    """The published leaderboard of a suite, from the package's scorecards. Nothing is downloaded.

    Parameters
    ----------
    suite
        `causes`, `encode` or `diseases`.
    collection
        One collection of gene sets; by default all of the suite's together.
    cards
        More scorecards, or folders of them. Each replaces a published one of the same label.
    out
        A folder for `leaderboard.tsv` and a static site with its figures.

    Examples
    --------
    >>> board = enrichbench.leaderboard("causes", collection="hallmark")
    """
    output = Output(out, ("leaderboard.tsv", "index.html"), "leaderboard")
    given = shelf.read_cards(map(Path, [cards] if isinstance(cards, str | Path) else cards))
    own_suite = given and suite not in shelf.published_suites()
    every = [*([] if own_suite else shelf.published(suite)), *given]
    entries = list({each.card.method.label: each for each in every}.values())
    for card, _ in given:
        shelf.require_comparable(card.identity, f"the scorecard of {card.method.label}", entries)
    standings = side_by_side([each.standings for each in entries])
    if collection is not None:
        if collection not in standings.collections:
            raise unknown("collection", collection, filter(None, standings.collections))
        standings = standings.on(standings.collections[collection])
    scores = Scores(standings)
    board = tables.leaderboard(scores)
    notices = [*filter(None, [every[0].card.note]), *unshared([x.card.identity for x in entries])]
    if out is not None:
        # Imported here, so that printing the table does not wait for the drawing library.
        from enrichbench.reports.site import write_site

        with output.staging() as folder:
            write_tsv(board, folder / "leaderboard.tsv")
            sizes = None if own_suite else pd.read_csv(shelf.SAMPLE_SIZES, sep="\t")
            write_site(folder, scores, [each.card for each in entries], notices, sizes)
    for notice in notices:
        log.warning(notice)
    return board
