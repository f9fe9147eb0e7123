"""Reading scorecards: the package's own, and those that may come from anyone."""

import json
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import read_at_most
from enrichbench.base.memo import Memo
from enrichbench.evaluators.contest import Panel
from enrichbench.evaluators.measures import MEASURES
from enrichbench.evaluators.standings import Measures, Standings, Tally
from enrichbench.model import Floats
from enrichbench.scorecards.card import DATASET_COLUMNS, REQUIRED, Collection, Scorecard
from enrichbench.scorecards.checks import Refused, check_layout, check_seal, check_values
from enrichbench.scorecards.packing import PLAIN, unpacked

MOST_MEGABYTES = 10


class LoadedCard(NamedTuple):
    """A scorecard, its measures as standings of one method, and the JSON that it was read from."""

    card: Scorecard
    standings: Standings
    text: str


def cards_in(folder: Path) -> list[Path]:
    """A folder's scorecards. Hidden files, such as its ledger, are none."""
    return sorted(folder.glob("[!.]*.json"))


def read_cards(paths: Iterable[Path]) -> list[LoadedCard]:
    """These files, and the cards in these folders."""
    return [read_card(file) for path in paths for file in cards_in(path) or [path]]


def read_card(path: Path) -> LoadedCard:
    if not path.is_file():
        raise EnrichbenchError(f"{path}: no such scorecard; `enrichbench publish` writes them")
    return parse_card(read_at_most(path, MOST_MEGABYTES), str(path))


def parse_card(text: bytes | str, source: str) -> LoadedCard:
    """A card from its JSON, if it passes all the checks. `source` names it in an error."""
    try:
        check_seal(content := json.loads(text))
        check_layout(card := Scorecard.model_validate(content))
        check_values(card, standings := _standings(card, _panel(card)))
        return LoadedCard(card, standings, text if isinstance(text, str) else _decoded(text))
    except Refused as refusal:
        raise EnrichbenchError(f"{source}: {refusal}") from None
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError, zlib.error):
        # pydantic's ValidationError and json's own are both kinds of ValueError.
        raise EnrichbenchError(f"{source}: not a scorecard, or a damaged one") from None


def parse_own_cards(texts: Iterable[bytes]) -> list[LoadedCard]:
    """Cards that are part of the package. Its tests check them, so that no command has to."""
    loaded, panels = [], Memo()
    for text in texts:
        card = Scorecard.model_validate_json(text)
        datasets = [(name, own.sets, own.datasets) for name, own in card.collections.items()]
        panel = panels.get((repr(datasets), card.identity.scoring.weigh), partial(_panel, card))
        loaded.append(LoadedCard(card, _standings(card, panel), _decoded(text)))
    return loaded


def _decoded(text: bytes) -> str:
    return text.decode(json.detect_encoding(text))


def _panel(card: Scorecard) -> Panel:
    rows = [
        (*row, name, collection.sets)
        for name, collection in card.collections.items()
        for row in zip(*collection.columns(card.format_version).values(), strict=True)
    ]
    table = pd.DataFrame(rows, columns=[*DATASET_COLUMNS, "collection", "sets"])
    return Panel(table.astype({"samples": int, "sets": int}), card.identity.scoring.weigh)


def _standings(card: Scorecard, panel: Panel) -> Standings:
    tallies = [_tally(each, card) for each in card.collections.values()]
    ran, scoring = [*card.identity.replicates], card.identity.scoring
    return Standings([card.method], panel, [tallies], card.protocols, ran, scoring)


def _tally(collection: Collection, card: Scorecard) -> Tally:
    measures = {name: _measures(collection, name, card) for name in collection.figures}
    return Tally(measures, np.array(collection.cuts), np.array(collection.true_sets, dtype=int))


def _measures(collection: Collection, protocol: str, card: Scorecard) -> Measures:
    """One protocol's measures. Any that a later release has added are passed over."""
    stored, version = collection.figures[protocol], card.format_version
    rows, widths = len(collection.datasets["dataset"]), collection.widths
    later = " ".join(x for own in REQUIRED.values() for n, x in own.items() if n > version).split()
    measures = {
        name: _array(name, value, rows, widths)
        for name, value in stored.items()
        if name in MEASURES and name not in later
    }
    if version == 1 and card.kind_of(protocol) == "observed":
        measures["leads"] = np.array(stored["leads"], dtype=float).reshape(rows, rows)
        # In 0.2.0 the real cases were the ones that ran alone.
        measures["timed_alone"] = measures["timed"]
        measures["cpu_seconds_alone"] = measures["cpu_seconds"]
    return measures


def _array(name: str, stored: Any, rows: int, widths: dict[str, int]) -> Floats:
    columns = MEASURES[name].columns
    if columns not in PLAIN:
        return unpacked(name, stored, rows, widths[columns])
    values = np.array(stored, dtype=float)
    return values.reshape(rows) if columns == "one" else values.reshape(rows, values.size // rows)
