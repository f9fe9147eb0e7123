"""What scores are made of: each method's measures on each dataset, without the p-values."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from enrichbench.evaluators.contest import Contest, Panel
from enrichbench.evaluators.thresholds import matched_threshold
from enrichbench.model import Bools, Floats, Ints
from enrichbench.output.manifest import ContestantRecord
from enrichbench.registry.presets import Scoring
from enrichbench.registry.records import ProtocolRecord

Measures = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class Tally:
    """One method's measures on one collection. `evaluators.measures` defines them.

    Attributes
    ----------
    measures
        By protocol and then by name, an array with a row for each dataset.
    cuts
        The distinct p-values of the sets that should be found. A null's measure `below` has a
        column for each. From it, one can tell exactly which sets are found at a matched error
        rate, on any choice of datasets and nulls.
    true_sets
        The places in the collection of the sets that are true in any dataset of the whole suite.
        Measures such as `beaten` have a column for each.
    """

    measures: dict[str, Measures]
    cuts: Floats
    true_sets: Ints = field(default_factory=lambda: np.empty(0, dtype=int))

    def on(self, rows: Ints, protocols: Collection[str]) -> "Tally":
        """The same on some of its datasets and protocols."""

        def narrowed(name: str, values: Floats) -> Floats:
            # Only `leads`, which scorecards of version 1 have, also has a column for each dataset.
            return values[np.ix_(rows, rows)] if name == "leads" else values[rows]

        measures = {
            protocol: {name: narrowed(name, values) for name, values in own.items()}
            for protocol, own in self.measures.items()
            if protocol in protocols
        }
        return replace(self, measures=measures)

    def threshold(self, null: str) -> float:
        """The matched threshold under a null; infinite if the method was not given that null."""
        own = self.measures.get(null)
        if own is None or not own["cases"].any():
            return np.inf
        return matched_threshold(self.cuts, own["below"].sum(axis=0), own["tested"].sum())


@dataclass(frozen=True, eq=False)
class Standings(Contest):
    """All methods' measures on a suite, whether counted from p-values or read from scorecards.

    `tallies` has a list for each method, with a tally for each collection of the `panel`.
    """

    contestants: list[ContestantRecord]
    panel: Panel
    tallies: list[list[Tally]]
    records: Sequence[ProtocolRecord]
    protocols: list[str]
    scoring: Scoring

    @cached_property
    def collections(self) -> dict[str, Ints]:
        """Each collection's rows of the panel."""
        names = self.panel.rows["collection"].to_numpy(dtype=object)
        return {name: np.flatnonzero(names == name) for name in dict.fromkeys(names)}

    def tallies_with(self, protocol: str, name: str) -> Iterator[tuple[int, Ints, Tally]]:
        """Every tally that has a measure, with its method's place and its rows of the panel."""
        for method, own in enumerate(self.tallies):
            for rows, tally in zip(self.collections.values(), own, strict=True):
                if name in tally.measures.get(protocol, {}):
                    yield method, rows, tally

    def has(self, protocol: str, name: str) -> Bools:
        """Which methods have a measure. Older scorecards lack the newer measures."""
        places = [method for method, *_ in self.tallies_with(protocol, name)]
        return np.isin(np.arange(len(self.contestants)), places)

    def counts(self, protocol: str, name: str) -> Floats:
        """A measure with one value a dataset, as methods by datasets; 0 where it is missing."""
        values = np.zeros((len(self.contestants), len(self.panel)))
        for method, rows, tally in self.tallies_with(protocol, name):
            values[method, rows] = tally.measures[protocol][name]
        return values

    def lists(self, protocol: str, name: str) -> Floats:
        """A measure with several values a dataset, as methods by datasets by values, then NaN."""
        found = [
            (method, rows, tally.measures[protocol][name])
            for method, rows, tally in self.tallies_with(protocol, name)
        ]
        longest = max((own.shape[1] for *_, own in found), default=0)
        values = np.full((len(self.contestants), len(self.panel), longest), np.nan)
        for method, rows, own in found:
            values[method, rows, : own.shape[1]] = own
        return values

    def answered(self, protocol: str) -> Bools:
        """Which methods have any p-value. The others get no score, not a score of 0."""
        return self.counts(protocol, "tested").sum(axis=1) > 0

    @cached_property
    def thresholds(self) -> dict[str, Floats]:
        """Each null's matched thresholds, as methods by datasets. Each collection has its own."""
        sizes = [len(rows) for rows in self.collections.values()]
        return {
            null.name: np.repeat(
                [[tally.threshold(null.name) for tally in own] for own in self.tallies], sizes, 1
            )
            for null in self.nulls()
        }

    def on(self, rows: Ints, protocols: Collection[str] | None = None) -> "Standings":
        """The same on these rows of the panel, among which each collection's must be adjacent."""
        ran = [name for name in self.protocols if protocols is None or name in protocols]
        is_whole = np.array_equal(rows, np.arange(len(self.panel)))
        if is_whole and ran == self.protocols:
            return self
        table = self.panel.rows.iloc[rows].reset_index(drop=True)
        places = {name: place for place, name in enumerate(self.collections)}
        chosen = [
            (places[name], rows[table["collection"] == name] - self.collections[name][0])
            for name in table["collection"].unique()
        ]
        tallies = [[own[place].on(at, ran) for place, at in chosen] for own in self.tallies]
        return replace(self, panel=Panel(table, self.panel.weigh), tallies=tallies, protocols=ran)


def pooled(parts: Sequence[Standings]) -> Standings:
    """The same methods on several collections."""
    rows = pd.concat([each.panel.rows for each in parts], ignore_index=True)
    by_method = zip(*(each.tallies for each in parts), strict=True)
    return replace(
        parts[0],
        panel=Panel(rows, parts[0].panel.weigh),
        tallies=[[tally for part in own for tally in part] for own in by_method],
        protocols=list(dict.fromkeys(name for each in parts for name in each.protocols)),
    )


def side_by_side(parts: Sequence[Standings]) -> Standings:
    """Different methods, on the datasets and protocols that all of them have.

    The first part says what the datasets are. Its planted protocols are kept even if others lack
    them, since power is a score by itself, while a missing null would ease a verdict.
    """
    first = parts[0]
    keys, panels = first.panel.keys, {each.panel for each in parts}
    for panel in panels:
        keys = keys[keys.isin(panel.keys)]
    rows = {panel: panel.keys.get_indexer(keys) for panel in panels}
    planted = [each.name for each in first.of_role("planted")]
    ran = [
        name
        for name in first.protocols
        if name in planted or all(name in each.protocols for each in parts)
    ]
    shared = [each.on(rows[each.panel], ran) for each in parts]
    return replace(
        shared[0],
        contestants=[record for each in shared for record in each.contestants],
        tallies=[own for each in shared for own in each.tallies],
    )
