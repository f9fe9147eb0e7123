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
    """A run's results for one collection of gene sets. Evaluators are given one.

    Attributes
    ----------
    contestants
        The record of each method, with its label and settings.
    context
        The run's tables by name: always `cases`, `datasets`, `sets` and `truth`.
    blocks
        `blocks(method, protocol)` yields each dataset's id, its replicates, and its p-values as
        replicates by sets.
    records
        The record of each known protocol.
    scoring
        The rules by which p-values are counted.
    collection
        The collection's name; empty if the suite has only one.
    statistics
        Like `blocks`, with each set's statistic in place of its p-value.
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
        object.__setattr__(self, "protocols", list(self.context["cases"]["protocol"].unique()))

    @cached_property
    def datasets(self) -> pd.Index:
        """The datasets' ids, in the order of every array."""
        return pd.Index(self.context["datasets"]["dataset"])

    @cached_property
    def sets(self) -> pd.Index:
        """The gene sets' names, in the order of every array."""
        return pd.Index(self.context["sets"]["gene_set"])

    @cached_property
    def diseases(self) -> Ids:
        """Each dataset's disease, or other cause."""
        return self.context["datasets"]["disease"].to_numpy(dtype=object)

    @cached_property
    def panel(self) -> Panel:
        """The datasets, with what scores need to know to weigh and resample them."""
        table = self.context["datasets"].reset_index(drop=True)
        names = ["dataset", "disease", "study", "scale", "input"]
        rows = table.reindex(columns=names, fill_value="").assign(
            collection=self.collection,
            sets=len(self.sets),
            samples=table.reindex(columns=["n_case", "n_control"]).min(axis=1).fillna(0),
        )
        if "input" not in table:  # Folders of 0.2.0 only say whether a dataset has samples.
            rows["input"] = np.where(rows["scale"] == "statistics", "table", "matrix")
        return Panel(rows.drop(columns="scale").astype({"samples": int}), self.scoring.weigh)

    @cached_property
    def ran_alone(self) -> pd.Series:
        """Which rows of the table `cases` ran by themselves, as a user's single analysis does."""
        cases = self.context["cases"]
        # In folders of 0.2.0, those are the real cases.
        real = cases["protocol"] == self.headline("known").name
        if "alone" not in cases:
            return real
        return cases["alone"].eq(True) | (cases["alone"].isna() & real)

    @cached_property
    def observed(self) -> Floats:
        """The p-values on the real data; methods by datasets by sets, NaN where untested."""
        return self.of_observed(self.blocks)

    @cached_property
    def ordering(self) -> Floats:
        """Like `observed`, with the values of `orders`."""
        any_scores = any(each.returns == "score" for each in self.contestants)
        return self.of_observed(self.orders) if any_scores else self.observed

    def orders(self, method: str, protocol: str) -> Iterable[StoredBlock]:
        """Read the values that rank a method's sets, the best being the smallest.

        Parameters
        ----------
        method, protocol
            A method's label, and a protocol's name.

        Returns
        -------
        iterable
            As `blocks` gives: p-values, or for a method that returns scores, minus their size.
        """
        if self.contestants[self.methods.index(method)].returns != "score":
            return self.blocks(method, protocol)
        return (x._replace(p=-np.abs(x.p)) for x in self.statistics(method, protocol))

    def of_observed(self, blocks: Blocks) -> Floats:
        """Gather all methods' values on the real data.

        Parameters
        ----------
        blocks
            `self.blocks`, `self.statistics` or `self.orders`.

        Returns
        -------
        numpy.ndarray
            Methods by datasets by sets, NaN where untested.
        """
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
        """Mark the true sets: targets, the sets of knocked-out genes, and related sets.

        Parameters
        ----------
        top
            How many of a target's most related sets are true; by default, as the run's rules say.

        Returns
        -------
        numpy.ndarray
            Datasets by sets.
        """
        truth = self.context["truth"]
        kept = truth[truth["rank"] <= (self.scoring.top if top is None else top)]
        return self.spread(kept) > 0

    def of_kind(self, kind: str) -> Bools:
        """Mark the true sets of one kind.

        Parameters
        ----------
        kind
            `target`, `related` or `knockout`.

        Returns
        -------
        numpy.ndarray
            Datasets by sets.
        """
        truth = self.context["truth"]
        return self.spread(truth[truth["kind"] == kind]) > 0

    @cached_property
    def targets(self) -> Bools:
        """Datasets by sets: the true sets, without those that are only related to a target."""
        return self.of_kind("target") | self.of_kind("knockout")

    @cached_property
    def _suite_truth(self) -> pd.DataFrame:
        """Each disease's true sets in the whole suite, even if only some of its datasets ran."""
        if "suite_truth" in self.context:
            return self.context["suite_truth"]
        truth, datasets = self.context["truth"], self.context["datasets"]
        return truth.assign(disease=truth["dataset"].map(datasets.set_index("dataset")["disease"]))

    @cached_property
    def suite_true_sets(self) -> Bools:
        """Which sets are true in any dataset of the whole suite."""
        truth = self._suite_truth
        return self.sets.isin(truth.loc[truth["rank"] <= self.scoring.top, "gene_set"])

    @cached_property
    def suite_targets(self) -> Bools:
        """Which sets are among the `targets` of any dataset of the whole suite."""
        truth = self._suite_truth
        return self.sets.isin(truth.loc[truth["kind"] != "related", "gene_set"])

    @cached_property
    def targets_of_cause(self) -> Bools:
        """Datasets by sets: the targets of any dataset of the same disease in the whole suite."""
        truth = self._suite_truth
        targets = truth.loc[truth["kind"] != "related", ["disease", "gene_set"]]
        datasets = self.context["datasets"][["dataset", "disease"]]
        return self.spread(datasets.merge(targets.astype(object).drop_duplicates())) > 0

    @cached_property
    def testable(self) -> Bools:
        """Datasets by sets: false for the suite's true sets that have no measured gene there."""
        nothing = pd.DataFrame(columns=["dataset", "gene_set"])
        return self.spread(self.context.get("unmeasured", nothing)) == 0

    def spread(self, table: pd.DataFrame, column: str | None = None) -> Floats:
        """Turn a long table into an array.

        Parameters
        ----------
        table
            Has the columns `dataset` and `gene_set`. Rows with unknown names are ignored.
        column
            The column of the values; by default each row counts as 1.

        Returns
        -------
        numpy.ndarray
            Datasets by sets, 0 where the table has no row.
        """
        rows = self.datasets.get_indexer(pd.Index(table["dataset"]))
        columns = self.sets.get_indexer(pd.Index(table["gene_set"]))
        known = (rows >= 0) & (columns >= 0)
        values = np.zeros((len(self.datasets), len(self.sets)))
        values[rows[known], columns[known]] = table[column].to_numpy()[known] if column else 1
        return values

    def once(self, function: Callable[..., Value], *arguments: object) -> Value:
        """Compute something once for all evaluators.

        Parameters
        ----------
        function
            Is called with this evidence and the arguments.
        *arguments
            Together with the function, these identify the result.

        Returns
        -------
        object
            What the function returned. It is shared, so do not change it.
        """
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

    def of_collection(collection: str, tables: Mapping[str, pd.DataFrame]) -> Evidence:
        # The files of merged runs also hold the cases that the runs do not share.
        kept = set(tables["cases"][["protocol", "dataset"]].drop_duplicates().itertuples(False))

        def blocks(method: str, protocol: str, column: str = "p_value") -> Iterator[StoredBlock]:
            stored = read_pvalues(folder, method, protocol, len(tables["sets"]), collection, column)
            return (block for block in stored if (protocol, block.dataset) in kept)

        scoring = Scoring(**manifest.options["scoring"])
        statistics = partial(blocks, column="statistic")
        return Evidence(
            manifest.contestants,
            tables,
            blocks,
            manifest.protocols,
            scoring,
            collection,
            statistics,
        )

    return [of_collection(*each) for each in split_collections(context).items()]
