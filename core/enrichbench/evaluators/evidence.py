"""What evaluators work from: a run's p-values, read block by block, and its truth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from enrichbench.model import Bools, Floats, Ids
from enrichbench.output.manifest import ContestantRecord, Manifest
from enrichbench.output.pvalues import StoredBlock, read_pvalues
from enrichbench.output.tables import damaged
from enrichbench.registry.presets import Scoring
from enrichbench.registry.records import Null, ProtocolRecord, Role

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Evidence:
    """A run's results. `blocks(method, protocol)` yields p-values, one dataset at a time.

    `context` has the run's tables: always `cases`, `datasets`, `sets` and `truth`. `records`
    describe the protocols, whether or not they ran.
    """

    contestants: list[ContestantRecord]
    context: Mapping[str, pd.DataFrame]
    blocks: Callable[[str, str], Iterable[StoredBlock]]
    records: Sequence[ProtocolRecord]
    scoring: Scoring = field(default_factory=Scoring)
    _computed: dict[object, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls, folder: Path, manifest: Manifest, context: Mapping[str, pd.DataFrame]
    ) -> "Evidence":
        for each in manifest.protocols:
            ran = each.name in manifest.options.get("protocols", {})
            if ran and each.role == "planted" and each.column("planted") not in context:
                raise damaged(folder / "context" / f"{each.column('planted')}.parquet")
        blocks = partial(read_pvalues, folder, n_sets=len(context["sets"]))
        scoring = Scoring(**manifest.options["scoring"])
        return cls(manifest.contestants, context, blocks, manifest.protocols, scoring)

    @property
    def methods(self) -> list[str]:
        return [contestant.label for contestant in self.contestants]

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
    def same_disease(self) -> Bools:
        """Datasets by datasets."""
        return self.diseases[:, None] == self.diseases

    @cached_property
    def same_study(self) -> Bools:
        """Datasets by datasets: which are contrasts of one study, and so may share samples."""
        named = self.context["datasets"].reindex(columns=["study"], fill_value="")["study"]
        studies = named.to_numpy(dtype=object)
        return (studies[:, None] == studies) & (studies != "") | np.eye(len(studies), dtype=bool)

    @cached_property
    def protocols(self) -> list[str]:
        return list(self.context["cases"]["protocol"].unique())

    def of_role(self, role: Role) -> list[ProtocolRecord]:
        """The protocols of a role that ran, and the default ones, whose columns always stand."""
        shown = (each for each in self.records if each.by_default or each.name in self.protocols)
        return [each for each in shown if each.role == role]

    def nulls(self, hypothesis: Null | None = None) -> list[ProtocolRecord]:
        """The nulls that are made of the suite's own datasets, for one hypothesis or for any."""
        own = (each for each in self.of_role("null") if not each.pooled)
        return [each for each in own if hypothesis in (None, each.hypothesis)]

    def own_nulls(self, contestant: ContestantRecord) -> list[ProtocolRecord]:
        """The nulls that a method claims to hold. One that declares neither kind claims all."""
        kinds: dict[str, Null] = {"competitive": "competitive", "self-contained": "self-contained"}
        return self.nulls(kinds.get(contestant.null))

    def headline(self, role: Role) -> ProtocolRecord:
        return next(each for each in self.of_role(role) if each.headline)

    @cached_property
    def observed(self) -> Floats:
        """The p-values on the real data; methods by datasets by sets, NaN where untested."""
        p = np.full((len(self.methods), len(self.datasets), len(self.sets)), np.nan)
        for index, method in enumerate(self.methods):
            for block in self.blocks(method, self.headline("known").name):
                p[index, self.datasets.get_loc(block.dataset)] = block.p[0]
        return p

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
