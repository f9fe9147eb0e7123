"""The scorecards that come with the package, and those that a folder of results keeps."""

import io
import lzma
import tarfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.output.layouts import PUBLISHED
from enrichbench.scorecards.reading import (
    LoadedCard,
    cards_in,
    parse_card,
    parse_own_cards,
    read_card,
)

FOLDER = Path(__file__).parent / "published"
# Our own cards are packed together, as they share much. Submitted ones lie beside them as JSON.
OWN_CARDS = "enrichbench.tar.xz"
SAMPLE_SIZES = FOLDER / "sample-size.tsv"


def published_suites() -> list[str]:
    """The names of the suites that have published results."""
    return sorted(each.name for each in FOLDER.iterdir() if each.is_dir())


def published_cards(suite: str) -> list[LoadedCard]:
    """A suite's cards: first our own, which say what a complete card has, then submitted ones."""
    if suite not in published_suites():
        raise EnrichbenchError(
            f"no results are published for {suite}; there are for {listing(published_suites())}"
        )
    own = parse_own_cards(archived_cards(FOLDER / suite / OWN_CARDS).values())
    own.sort(key=lambda each: each.card.identity.has_old_cases)
    return [*own, *map(read_card, cards_in(FOLDER / suite))]


def archived_cards(path: Path) -> dict[str, bytes]:
    """The JSON of each card in an archive, by its file's name; nothing if there is no archive."""
    if not path.is_file():
        return {}
    # Unpacking all at once also tests the checksum at the archive's end.
    try:
        content = lzma.decompress(path.read_bytes())
    except lzma.LZMAError:
        raise EnrichbenchError(f"{path} is damaged; install enrichbench again") from None
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        files = {member.name: archive.extractfile(member) for member in archive}
        return {name: file.read() for name, file in files.items() if file}


def as_context(cards: Iterable[LoadedCard]) -> dict[str, pd.DataFrame]:
    """The table in which a folder keeps its rivals' cards, as later releases publish others."""
    return {PUBLISHED: pd.DataFrame({"card": [each.text for each in cards]})}


def in_context(context: Mapping[str, pd.DataFrame]) -> list[LoadedCard]:
    """The cards that a folder keeps."""
    texts = context[PUBLISHED]["card"] if PUBLISHED in context else ()
    return [parse_card(text, f"context/{PUBLISHED}.parquet") for text in texts]
