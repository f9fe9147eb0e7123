"""What scores are made of: each method's figures on each dataset, without the p-values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from enrichbench.evaluators.contest import Contest, Panel
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.output.manifest import ContestantRecord
from enrichbench.registry.presets import Scoring
from enrichbench.registry.records import ProtocolRecord

# Stands for the p-value of a set that got none, and lies below no threshold.
UNTESTED = 2.0


@dataclass(frozen=True, eq=False)
class Tally:
    """One method on one collection: `figures[protocol][name]`, each with a row for a dataset.

    `p` has the p-values of the sets that should be found, and `cuts` their distinct values. For
    each cut, a null's `below` counts the p-values that are no larger. So it can be told exactly
    which sets are found at a matched error rate, on any choice of datasets and nulls.
    """

    figures: dict[str, dict[str, Floats]]
    cuts: Floats

    def on(self, rows: Ints, protocols: Collection[str]) -> "Tally":
        figures = {
            protocol: {k: x[rows][:, rows] if k == "leads" else x[rows] for k, x in own.items()}
            for protocol, own in self.figures.items()
            if protocol in protocols
        }
        return Tally(figures, self.cuts)

    def threshold(self, null: str) -> float:
        """The least cut with more than ALPHA of the null's p-values; see `matched_thresholds`."""
        own = self.figures.get(null)
        if own is None or not own["cases"].any():
            return np.inf
        if not (total := own["tested"].sum()):
            return np.nan
        return np.min(self.cuts[own["below"].sum(axis=0) > int(ALPHA * total)], initial=UNTESTED)


@dataclass(frozen=True, eq=False)
class Standings(Contest):
    """`tallies` has, for each contestant, one for each collection in the order of the `panel`."""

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

    def counts(self, protocol: str, name: str) -> Floats:
        """A figure as methods by datasets; 0 where the protocol did not run."""
        values = np.zeros((len(self.contestants), len(self.panel)))
        for index, rows, figure in self.each(protocol, name):
            values[index, rows] = figure
        return values

    def lists(self, protocol: str, name: str) -> Floats:
        """A figure with several values a dataset, as methods by datasets by values, or NaN."""
        found = self.each(protocol, name)
        longest = max((figure.shape[1] for *_, figure in found), default=0)
        values = np.full((len(self.contestants), len(self.panel), longest), np.nan)
        for index, rows, figure in found:
            values[index, rows, : figure.shape[1]] = figure
        return values

    def each(self, protocol: str, name: str) -> list[tuple[int, Ints, Floats]]:
        """A figure of every tally that has it, with its method's place and its rows."""
        return [
            (index, rows, tally.figures[protocol][name])
            for index, own in enumerate(self.tallies)
            for rows, tally in zip(self.collections.values(), own, strict=True)
            if name in tally.figures.get(protocol, {})
        ]

    def answered(self, protocol: str) -> Bools:
        """Which methods have any p-value. The others get no score, not a score of 0."""
        return self.counts(protocol, "tested").sum(axis=1) > 0

    def thresholds(self, null: str) -> Floats:
        """Methods by datasets: each collection has its own."""
        own = [[tally.threshold(null) for tally in tallies] for tallies in self.tallies]
        return np.repeat(own, [len(rows) for rows in self.collections.values()], axis=1)

    def on(self, rows: Ints, protocols: Collection[str] | None = None) -> "Standings":
        """The same on these rows of the panel, which keep each collection's together."""
        ran = [name for name in self.protocols if protocols is None or name in protocols]
        table = self.panel.rows.iloc[rows].reset_index(drop=True)
        places = {name: place for place, name in enumerate(self.collections)}
        chosen = [
            (places[name], rows[table["collection"] == name] - self.collections[name][0])
            for name in table["collection"].unique()
        ]
        tallies = [[own[place].on(at, ran) for place, at in chosen] for own in self.tallies]
        return replace(self, panel=Panel(table, self.panel.weigh), tallies=tallies, protocols=ran)


def pooled(parts: Sequence[Standings]) -> Standings:
    """The same contestants on several collections."""
    rows = pd.concat([each.panel.rows for each in parts], ignore_index=True)
    by_method = zip(*(each.tallies for each in parts), strict=True)
    return replace(
        parts[0],
        panel=Panel(rows, parts[0].panel.weigh),
        tallies=[[tally for part in own for tally in part] for own in by_method],
        protocols=list(dict.fromkeys(name for each in parts for name in each.protocols)),
    )


def side_by_side(parts: Sequence[Standings]) -> Standings:
    """Different contestants, on the datasets and protocols that all of them have."""
    keys = parts[0].panel.keys
    for each in parts:
        keys = keys[keys.isin(each.panel.keys)]
    ran = [name for name in parts[0].protocols if all(name in each.protocols for each in parts)]
    shared = [each.on(each.panel.keys.get_indexer(keys), ran) for each in parts]
    return replace(
        shared[0],
        contestants=[record for each in shared for record in each.contestants],
        tallies=[own for each in shared for own in each.tallies],
    )
