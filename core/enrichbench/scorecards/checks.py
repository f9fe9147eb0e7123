"""The checks of a scorecard, which may come from anyone.

Its seal must hold, its size must be within the limits below, and each measure must have its shape
and keep its bounds. Whether the measures are true is for `verify` to find out.
"""

from typing import Any

import numpy as np

from enrichbench.base.errors import listing
from enrichbench.evaluators.counting import cuts_needed, distinct_p
from enrichbench.evaluators.measures import MEASURES
from enrichbench.evaluators.standings import Measures, Standings
from enrichbench.model import Floats
from enrichbench.output.identity import DISEASES, disease_digest
from enrichbench.scorecards.card import FORMAT_VERSION, REQUIRED, Collection, Scorecard
from enrichbench.scorecards.seal import seal_of

# Scores compare all pairs of datasets, of diseases and of targets, so their memory grows with the
# square of these. A dataset counts once for each collection that is tested on it.
MOST_DATASETS, MOST_DISEASES, MOST_TARGETS = 4_000, 1_500, 3_000
MOST_IN_A_LIST = 2_000
MOST_PACKED_VALUES = 20_000_000


class Refused(Exception):
    """What is wrong with a card, in words for its author."""


def check_seal(content: Any) -> None:
    """Refuse JSON that is not exactly what this or an earlier release wrote."""
    if content["format_version"] > FORMAT_VERSION:
        raise Refused("written by a later version; upgrade enrichbench")
    if content["seal"] != seal_of(content):
        raise Refused("the card was changed after it was written")


def check_layout(card: Scorecard) -> None:
    """The checks that come before any measure is unpacked, which could take all the memory."""
    _require(card.format_version >= 1, "its version is unknown")
    _check_protocols(card)
    _check_datasets(card)
    _limit(sum(map(_packed_values, card.collections.values())), MOST_PACKED_VALUES, "packed values")
    for collection in card.collections.values():
        in_order = np.all(np.diff([-1, *collection.true_sets, collection.sets]) > 0)
        _require(in_order, "its true sets are not among its sets")
        for protocol, stored in collection.figures.items():
            own = REQUIRED[card.kind_of(protocol)]
            for added, names in (*REQUIRED["any"].items(), *own.items()):
                missing = [name for name in names.split() if name not in stored]
                is_excused = added > card.format_version
                _require(is_excused or not missing, f"it lacks {listing(missing)} under {protocol}")


def check_values(card: Scorecard, standings: Standings) -> None:
    """The checks of the card's measures, once they are unpacked."""
    (tallies,) = standings.tallies
    for collection, tally in zip(card.collections.values(), tallies, strict=True):
        for protocol, measures in tally.measures.items():
            _check_measures(measures, collection.sets, protocol, card.kind_of(protocol))
        if card.format_version > 1:
            expected = distinct_p(tally.measures)[: cuts_needed(tally.measures)]
            _require(np.array_equal(tally.cuts, expected), "its cuts are not its own p-values")
    targets = (own.get("is_target", 0) for tally in tallies for own in tally.measures.values())
    _limit(int(sum(map(np.sum, targets))), MOST_TARGETS, "targets")


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise Refused(f"not a scorecard, or a damaged one: {fault}")


def _limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refused(f"a scorecard may have at most {most:,} {what}, and this has {count:,}")


def _check_protocols(card: Scorecard) -> None:
    records = {each.name for each in card.protocols}
    usual = [each for each in card.protocols if each.by_default]
    complete = (
        {"known", "planted"} <= {each.role for each in usual if each.headline}
        and {"competitive", "self-contained"} <= {x.hypothesis for x in usual if x.role == "null"}
        and not any(each.pooled for each in card.protocols)
        and len(records) == len(card.protocols)
        and records >= card.identity.replicates.keys()
    )
    _require(complete and card.identity.replicates, "its list of protocols is incomplete")


def _check_datasets(card: Scorecard) -> None:
    count = sum(len(each.datasets["dataset"]) for each in card.collections.values())
    _limit(count, MOST_DATASETS, "datasets, counted once for each collection")
    pairs: list[tuple[str, str]] = []
    for collection in card.collections.values():
        columns = collection.columns(card.format_version)
        names = columns["dataset"]
        _require(names and len(set(names)) == len(names), "its datasets are missing or repeated")
        pairs += zip(names, columns["disease"], strict=True)
    diseases = {disease for _, disease in pairs}
    _limit(len(diseases), MOST_DISEASES, "diseases")
    recorded, digests = card.identity.parts[DISEASES], {x: disease_digest(x) for x in diseases}
    regrouped = dict.fromkeys(name for name, own in pairs if recorded.get(name) != digests[own])
    _require(not regrouped, f"the diseases of {listing(regrouped)} are not the suite's")


def _packed_values(collection: Collection) -> int:
    kinds = (
        MEASURES[x].columns for own in collection.figures.values() for x in own if x in MEASURES
    )
    widths = collection.widths
    return len(collection.datasets["dataset"]) * sum(widths.get(kind, 0) for kind in kinds)


def _check_measures(measures: Measures, sets: int, protocol: str, kind: str) -> None:
    rows = len(measures["cases"])
    given = measures | {"sets": np.full(rows, sets)}
    for name, values in measures.items():
        if name == "leads":
            _require(np.isfinite(values).all(), "leads has an impossible value")
            continue
        if MEASURES[name].columns == "list":
            _limit(values.shape[1], MOST_IN_A_LIST, "cases or true sets for a dataset")
        possible = _within_bounds(name, values, MEASURES[name].most(given))
        _require(possible, f"{name} under {protocol} has an impossible value")
    if kind == "observed":
        listed = np.sum(~np.isnan(measures["p"]), axis=1)
        _require(np.array_equal(listed, measures["true"]), "its true sets lack p-values")
    if kind == "planted":
        shapes = {measures[name].shape for name in ("p", "wins", "untouched")}
        _require(len(shapes) == 1, f"its cases of {protocol} do not match")


def _within_bounds(name: str, values: Floats, most: Floats | float) -> bool:
    # Transposed, a table lines up with a bound that has one value for each dataset.
    if (values < 0).any() or (np.transpose(most) < values.T).any():
        return False
    step = MEASURES[name].step
    return not step or bool((values % step == 0).all())
