"""What evaluators work from: a run's p-values, read block by block, and its truth."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from enrichbench.evaluators.contest import Contest, Panel
from enrichbench.model import Bools, Floats, Ids
from enrichbench.output.collections import split_collections
from enrichbench.output.manifest import ContestantRecord, Manifest
from enrichbench.output.pvalues import StoredBlock, read_pvalues
from enrichbench.output.tables import damaged
from enrichbench.registry.presets import Scoring
from enrichbench.registry.records import ProtocolRecord

Value = TypeVar("Value")
Blocks = Callable[[str, str], Iterable[StoredBlock]]


@dataclass(frozen=True, eq=False)
class Evidence(Contest):
    """A run's results for one collection. `blocks(method, protocol)` yields each dataset's.

    `context` has the run's tables: always `cases`, `datasets`, `sets` and `truth`.
    `statistics` is like `blocks`, with each set's statistic in place of its p-value.
    """

    contestants: list[ContestantRecord]
    context: Mapping[str, pd.DataFrame]
    blocks: Blocks
    records: Sequence[ProtocolRecord]
    scoring: Scoring = field(default_factory=Scoring)
    collection: str = ""
    statistics: Blocks = lambda method, protocol: ()
    _computed: dict[object, Any] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        vars(self)["protocols"] = list(self.context["cases"]["protocol"].unique())

    @cached_property
    def datasets(self) -> pd.Index:
        return pd.Index(self.context["datasets"]["dataset"])

    @cached_property
    def sets(self) -> pd.Index:
        return pd.Index(self.context["sets"]["gene_set"])

    @cached_property
    def diseases(self) -> Ids:
        return self.context["datasets"]["disease"].to_numpy(dtype=object)

    @cached_property
    def panel(self) -> Panel:
        table = self.context["datasets"].reset_index(drop=True)
        rows = table.reindex(columns=["dataset", "disease", "study"], fill_value="").assign(
            collection=self.collection,
            sets=len(self.sets),
            samples=table.reindex(columns=["n_case", "n_control"]).min(axis=1).fillna(0),
        )
        return Panel(rows.astype({"samples": int}), self.scoring.weigh)

    @cached_property
    def observed(self) -> Floats:
        """The p-values on the real data; methods by datasets by sets, NaN where untested."""
        return self.of_observed(self.blocks)

    @cached_property
    def ordering(self) -> Floats:
        """Like `observed`, with the values of `orders`."""
        scores = any(each.returns == "score" for each in self.contestants)
        return self.of_observed(self.orders) if scores else self.observed

    def orders(self, method: str, protocol: str) -> Iterable[StoredBlock]:
        """What ranks a method's sets, the least first: p-values, or minus the size of scores."""
        if self.contestants[self.methods.index(method)].returns != "score":
            return self.blocks(method, protocol)
        return (x._replace(p=-np.abs(x.p)) for x in self.statistics(method, protocol))

    def of_observed(self, blocks: Blocks) -> Floats:
        values = np.full((len(self.methods), len(self.datasets), len(self.sets)), np.nan)
        for index, method in enumerate(self.methods):
            for block in blocks(method, self.headline("known").name):
                values[index, self.datasets.get_loc(block.dataset)] = block.p[0]
        return values

    @cached_property
    def answered(self) -> Bools:
        """Which methods have any observed p-value. The others get no score, not a score of 0."""
        return np.sum(~np.isnan(self.observed), axis=(1, 2)) > 0

    def true(self, top: float | None = None) -> Bools:
        """Datasets by sets: targets, knock-outs' sets, and related sets down to rank `top`."""
        truth = self.context["truth"]
        kept = truth[truth["rank"] <= (self.scoring.top if top is None else top)]
        return self.spread(kept) > 0

    def of_kind(self, kind: str) -> Bools:
        """Datasets by sets: the true sets of one kind, `target`, `related` or `knockout`."""
        truth = self.context["truth"]
        return self.spread(truth[truth["kind"] == kind]) > 0

    def spread(self, table: pd.DataFrame, column: str | None = None) -> Floats:
        """Datasets by sets: a table's `column`, or 1, where it has a row, and 0 elsewhere."""
        rows = self.datasets.get_indexer(pd.Index(table["dataset"]))
        columns = self.sets.get_indexer(pd.Index(table["gene_set"]))
        known = (rows >= 0) & (columns >= 0)
        values = np.zeros((len(self.datasets), len(self.sets)))
        values[rows[known], columns[known]] = table[column].to_numpy()[known] if column else 1
        return values

    def once(self, function: Callable[..., Value], *arguments: object) -> Value:
        """`function(self, *arguments)`, computed once for all evaluators. Do not change it."""
        key = function, arguments
        if key not in self._computed:
            self._computed[key] = function(self, *arguments)
        return self._computed[key]


def read_evidence(
    folder: Path, manifest: Manifest, context: Mapping[str, pd.DataFrame]
) -> list[Evidence]:
    """A folder's evidence, collection by collection."""
    for each in manifest.protocols:
        ran = each.name in manifest.options.get("protocols", {})
        if ran and each.role == "planted" and each.column("planted") not in context:
            raise damaged(folder / "context" / f"{each.column('planted')}.parquet")

    def of(collection: str, tables: Mapping[str, pd.DataFrame]) -> Evidence:
        # The files of merged runs also hold the cases that the runs do not share.
        kept = set(tables["cases"][["protocol", "dataset"]].drop_duplicates().itertuples(False))

        def blocks(method: str, protocol: str, column: str = "p_value") -> Iterator[StoredBlock]:
            stored = read_pvalues(folder, method, protocol, len(tables["sets"]), collection, column)
            return (block for block in stored if (protocol, block.dataset) in kept)

        scoring = Scoring(**manifest.options["scoring"])
        rules = manifest.protocols, scoring, collection
        statistics = partial(blocks, column="statistic")
        return Evidence(manifest.contestants, tables, blocks, *rules, statistics)

    return [of(*each) for each in split_collections(context).items()]
