"""Reading a scorecard, which may come from anyone.

Its seal must hold, its size must be within the limits below, and each measure must have its shape
and keep its bounds. Whether the measures are true is for `verify` to find out.
"""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pydantic

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import read_at_most
from enrichbench.evaluators.contest import Panel
from enrichbench.evaluators.counting import cuts_needed, distinct_p
from enrichbench.evaluators.measures import MEASURES
from enrichbench.evaluators.standings import Measures, Standings, Tally
from enrichbench.model import Floats
from enrichbench.output.identity import DISEASES, disease_digest
from enrichbench.registry.records import ProtocolRecord
from enrichbench.scorecards.card import DATASET_COLUMNS, FORMAT_VERSION, Collection, Scorecard
from enrichbench.scorecards.packing import PLAIN, unpacked
from enrichbench.scorecards.seal import seal_of

MOST_MEGABYTES = 10
# Scores compare all pairs of datasets, of diseases and of targets, so their memory grows with the
# square of these. A dataset counts once for each collection that is tested on it.
MOST_DATASETS, MOST_DISEASES, MOST_TARGETS = 4_000, 1_500, 3_000
MOST_IN_A_LIST = 2_000
MOST_PACKED_VALUES = 20_000_000

# The measures that a card must have under each kind of protocol, by the version that added them.
REQUIRED = {
    "any": {1: "cases tested skipped failed timed cpu_seconds", 2: "timed_alone cpu_seconds_alone"},
    "observed": {
        1: "true hits found called rank_sum p relevance",
        2: "smallest_p targets_found elsewhere found_elsewhere is_true is_target testable beaten "
        "untested at_one",
    },
    "known": {1: "true hits"},
    "null": {
        1: "negatives called counted answered discovering below",
        2: "discovering_targets smallest_p",
    },
    "planted": {1: "p wins untouched", 2: "untouched_tested untouched_called"},
}


class LoadedCard(NamedTuple):
    """A scorecard that passed the checks, with its measures as standings of one method."""

    card: Scorecard
    standings: Standings


class _Refused(Exception):
    """What is wrong with a card, in words for its author."""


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
    """A card from its JSON. `source` names it in an error."""
    try:
        content = json.loads(text)
        if content["format_version"] > FORMAT_VERSION:
            raise _Refused("written by a later version; upgrade enrichbench")
        if content["seal"] != seal_of(content):
            raise _Refused("the card was changed after it was written")
        card = Scorecard.model_validate(content)
        return LoadedCard(card, _standings(card))
    except _Refused as refusal:
        raise EnrichbenchError(f"{source}: {refusal}") from None
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError, zlib.error):
        # pydantic's ValidationError and json's own are both kinds of ValueError.
        raise EnrichbenchError(f"{source}: not a scorecard, or a damaged one") from None


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise _Refused(f"not a scorecard, or a damaged one: {fault}")


def _limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise _Refused(f"a scorecard may have at most {most:,} {what}, and this has {count:,}")


def _standings(card: Scorecard) -> Standings:
    _require(card.format_version >= 1, "its version is unknown")
    protocols = _protocols(card)
    panel = _panel(card)
    _limit(sum(map(_packed_values, card.collections.values())), MOST_PACKED_VALUES, "packed values")
    tallies = [_tally(each, protocols, card.format_version) for each in card.collections.values()]
    targets = (own.get("is_target", 0) for tally in tallies for own in tally.measures.values())
    _limit(int(sum(map(np.sum, targets))), MOST_TARGETS, "targets")
    scoring = card.identity.scoring
    return Standings(
        [card.method], Panel(panel, scoring.weigh), [tallies], card.protocols, [*protocols], scoring
    )


def _protocols(card: Scorecard) -> dict[str, ProtocolRecord]:
    """The records of the protocols that ran."""
    records = {each.name: each for each in card.protocols}
    usual = [each for each in card.protocols if each.by_default]
    complete = (
        {"known", "planted"} <= {each.role for each in usual if each.headline}
        and {"competitive", "self-contained"} <= {x.hypothesis for x in usual if x.role == "null"}
        and not any(each.pooled for each in card.protocols)
        and len(records) == len(card.protocols)
    )
    _require(complete and card.identity.replicates, "its list of protocols is incomplete")
    return {name: records[name] for name in card.identity.replicates}


def _panel(card: Scorecard) -> pd.DataFrame:
    count = sum(len(each.datasets["dataset"]) for each in card.collections.values())
    _limit(count, MOST_DATASETS, "datasets, counted once for each collection")
    parts = []
    for name, collection in card.collections.items():
        columns = dict(collection.datasets)
        if card.format_version == 1:
            columns["input"] = ["matrix" if n else "table" for n in columns["samples"]]
        for column, kind in DATASET_COLUMNS.items():
            columns[column] = pydantic.TypeAdapter(list[kind]).validate_python(columns[column])  # type: ignore[valid-type]
        table = pd.DataFrame({column: columns[column] for column in DATASET_COLUMNS})
        _require(len(table) and table["dataset"].is_unique, "its datasets are missing or repeated")
        parts.append(table.astype({"samples": int}).assign(collection=name, sets=collection.sets))
    panel = pd.concat(parts, ignore_index=True).astype({"sets": int})
    _limit(panel["disease"].nunique(), MOST_DISEASES, "diseases")
    recorded = panel["dataset"].map(card.identity.parts[DISEASES])
    regrouped = panel.loc[recorded != panel["disease"].map(disease_digest), "dataset"].unique()
    _require(not len(regrouped), f"the diseases of {listing(regrouped)} are not the suite's")
    return panel


def _widths(collection: Collection) -> dict[str, int]:
    """The number of columns of each kind of packed measure."""
    return {
        "true_sets": len(collection.true_sets),
        "cuts": len(collection.cuts),
        "sets": collection.sets,
    }


def _packed_values(collection: Collection) -> int:
    kinds = (
        MEASURES[x].columns for own in collection.figures.values() for x in own if x in MEASURES
    )
    widths = _widths(collection)
    return len(collection.datasets["dataset"]) * sum(widths.get(kind, 0) for kind in kinds)


def _tally(collection: Collection, protocols: dict[str, ProtocolRecord], version: int) -> Tally:
    measures = {
        name: _measures(stored, collection, protocols[name], version)
        for name, stored in collection.figures.items()
    }
    cuts, true_sets = np.array(collection.cuts), np.array(collection.true_sets, dtype=int)
    in_order = np.all(np.diff([-1, *true_sets, collection.sets]) > 0)
    _require(in_order, "its true sets are not among its sets")
    if version > 1:
        expected = distinct_p(measures)[: cuts_needed(measures)]
        _require(np.array_equal(cuts, expected), "its cuts are not its own p-values")
    return Tally(measures, cuts, true_sets)


def _measures(
    stored: dict[str, Any], collection: Collection, protocol: ProtocolRecord, version: int
) -> Measures:
    """One protocol's measures. Any that a later release has added are passed over."""
    rows = len(collection.datasets["dataset"])
    kind = "observed" if protocol.role == "known" and protocol.headline else protocol.role
    for added, names in (*REQUIRED["any"].items(), *REQUIRED[kind].items()):
        missing = [name for name in names.split() if added <= version and name not in stored]
        _require(not missing, f"it lacks {listing(missing)} under {protocol.name}")
    later = " ".join(x for own in REQUIRED.values() for n, x in own.items() if n > version).split()
    measures = {
        name: _array(name, value, rows, _widths(collection))
        for name, value in stored.items()
        if name in MEASURES and name not in later
    }
    given = measures | {"sets": np.full(rows, collection.sets)}
    for name, values in measures.items():
        possible = _within_bounds(name, values, MEASURES[name].most(given))
        _require(possible, f"{name} under {protocol.name} has an impossible value")
    if kind == "observed":
        listed = np.sum(~np.isnan(measures["p"]), axis=1)
        _require(np.array_equal(listed, measures["true"]), "its true sets lack p-values")
    if kind == "planted":
        shapes = {measures[name].shape for name in ("p", "wins", "untouched")}
        _require(len(shapes) == 1, f"its cases of {protocol.name} do not match")
    if version == 1 and kind == "observed":
        measures["leads"] = np.array(stored["leads"], dtype=float).reshape(rows, rows)
        _require(np.isfinite(measures["leads"]).all(), "leads has an impossible value")
        # In 0.2.0 the real cases were the ones that ran alone.
        measures["timed_alone"] = measures["timed"]
        measures["cpu_seconds_alone"] = measures["cpu_seconds"]
    return measures


def _array(name: str, stored: Any, rows: int, widths: dict[str, int]) -> Floats:
    columns = MEASURES[name].columns
    if columns not in PLAIN:
        return unpacked(name, stored, rows, widths[columns])
    values = np.array(stored, dtype=float)
    if columns == "one":
        return values.reshape(rows)
    _limit(values.size // rows, MOST_IN_A_LIST, "cases or true sets for a dataset")
    return values.reshape(rows, values.size // rows)


def _within_bounds(name: str, values: Floats, most: Floats | float) -> bool:
    # Transposed, a table lines up with a bound that has one value for each dataset.
    if np.any(values < 0) or np.any(np.transpose(most) < values.T):
        return False
    step = MEASURES[name].step
    return not step or bool(np.all(values % step == 0))
