"""Reading scorecards: the package's, a user's, and those that a folder of results holds."""

import tarfile
import zlib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pydantic

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.evaluators.standings import Standings
from enrichbench.output.identity import Identity, differences
from enrichbench.output.layouts import PUBLISHED
from enrichbench.scorecards.card import FORMAT_VERSION, Scorecard

FOLDER = Path(__file__).parent / "published"
# Packed together, as they share much. Submitted cards lie beside it as plain JSON.
OWN_CARDS = "enrichbench.tar.xz"
SAMPLE_SIZES = FOLDER / "sample-size.tsv"
MOST_BYTES = 200_000_000


class Entry(NamedTuple):
    card: Scorecard
    standings: Standings


class _Versioned(pydantic.BaseModel):
    format_version: int


def published_suites() -> list[str]:
    return sorted(each.name for each in FOLDER.iterdir() if each.is_dir())


def published(suite: str) -> list[Entry]:
    if suite not in published_suites():
        raise EnrichbenchError(
            f"no results are published for {suite}; there are for {listing(published_suites())}"
        )
    packed = [each for path in (FOLDER / suite).glob(OWN_CARDS) for each in _unpacked(path)]
    return [*packed, *map(read_card, _cards_in(FOLDER / suite))]


def _cards_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.json"))


def _unpacked(path: Path) -> list[Entry]:
    with tarfile.open(path) as archive:
        files = filter(None, map(archive.extractfile, archive))
        return [_parsed(each.read(), str(path)) for each in files]


def read_cards(paths: Iterable[Path]) -> list[Entry]:
    """These files, and the cards in these folders."""
    entries: list[Entry] = []
    for path in paths:
        files = _cards_in(path) or [path]
        entries += map(read_card, files)
    return entries


def read_card(path: Path) -> Entry:
    if not path.is_file():
        raise EnrichbenchError(f"{path}: no such scorecard; `enrichbench publish` writes them")
    with path.open("rb") as stream:
        return _parsed(stream.read(MOST_BYTES), str(path))


def _parsed(content: bytes | str, source: str) -> Entry:
    try:
        try:
            card = Scorecard.model_validate_json(content)
        except pydantic.ValidationError:
            _require_known(_Versioned.model_validate_json(content).format_version, source)
            raise
        _require_known(card.format_version, source)
        return Entry(card, card.standings())
    except (ValueError, TypeError, KeyError, ZeroDivisionError, zlib.error):
        raise EnrichbenchError(f"{source}: not a scorecard, or a damaged one") from None


def _require_known(version: int, source: str) -> None:
    if version > FORMAT_VERSION:
        raise EnrichbenchError(f"{source}: written by a later version; upgrade enrichbench")


def require_comparable(identity: Identity, what: str, entries: Iterable[Entry]) -> None:
    for card, _ in entries:
        if found := list(differences(identity, card.identity)):
            raise EnrichbenchError(
                f"{what} cannot be set beside the scorecard of {card.method.label} on "
                f"{card.title}: {'; '.join(found)}"
            )


def as_context(entries: Iterable[Entry]) -> dict[str, pd.DataFrame]:
    """A folder keeps its rivals' cards, as a later release will publish others."""
    return {PUBLISHED: pd.DataFrame({"card": [card.text() for card, _ in entries]})}


def in_context(context: Mapping[str, pd.DataFrame], but: Collection[str]) -> list[Entry]:
    """The cards that a folder keeps, but for the methods that it has computed."""
    texts = context[PUBLISHED]["card"] if PUBLISHED in context else ()
    entries = (_parsed(text, f"context/{PUBLISHED}.parquet") for text in texts)
    return [each for each in entries if each.card.method.label not in but]
