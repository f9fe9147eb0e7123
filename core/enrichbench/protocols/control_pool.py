"""Healthy samples against healthy samples (Nguyen et al. 2019)."""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from enrichbench.base.digests import digest
from enrichbench.model import Case, Dataset, Matrix
from enrichbench.model.arrays import as_ids
from enrichbench.model.needs import group_positions
from enrichbench.protocols.base import Protocol, Source, Unsuitable, method_seed

if TYPE_CHECKING:
    from enrichbench.data.suite import Suite

GROUP_SIZE = 15
REPLICATES = 2000


@dataclass(frozen=True, eq=False)
class ControlPool(Protocol):
    """The bias of each pathway: 15 against 15 samples drawn from a pool of controls.

    The paper pools all platforms. This pools one, so that every sample has the same genes on the
    same scale: the one with the most controls, preferring log2 data to counts.
    """

    name = "control-pool"
    words = "{} of 15 against 15 control samples pooled within one platform"
    by_default = False

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        return asked or REPLICATES

    def datasets(self, suite: "Suite") -> list[Dataset]:
        platform = dict(suite.descriptions[["dataset", "platform"]].to_numpy())
        kinds = [(platform[data.id] or data.id, data.scale) for data in suite.datasets]
        pools = [
            _pool(kinds[group[0]][0], [suite.datasets[index] for index in group])
            for group in group_positions(kinds)
        ]
        large = [pool for pool in pools if len(pool.samples) >= 2 * GROUP_SIZE and len(pool.genes)]
        if not large:
            raise Unsuitable(
                f"control-pool needs {2 * GROUP_SIZE} control samples on one platform, and the "
                f"suite {suite.name} has at most {max(len(pool.samples) for pool in pools)}. "
                "Datasets are pooled if they have the same `platform`"
            )
        return [max(large, key=lambda pool: (pool.scale == "log2", len(pool.samples)))]

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        pool = source.dataset
        drawn = np.random.default_rng(seed).choice(len(pool.samples), 2 * GROUP_SIZE, replace=False)
        values = np.ascontiguousarray(pool.values[:, drawn])
        blocks = np.zeros(len(drawn), dtype=np.int64)
        matrix = Matrix(digest(pool.digest, drawn), values, pool.scale, blocks, seed)
        return Case(matrix, np.arange(len(drawn)) < GROUP_SIZE, source.gene_map, method_seed(seed))

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        pool = source.dataset
        facts = {"dataset": pool.id, "samples": len(pool.samples), "genes": len(pool.genes)}
        return {"pools": pd.DataFrame([facts])}


def _pool(platform: str, datasets: list[Dataset]) -> Dataset:
    """The controls on the genes that all have. A sample in two datasets is taken once."""
    indexes = [pd.Index(data.genes, dtype=object) for data in datasets]
    genes = reduce(lambda a, b: a[a.isin(b)], indexes)
    columns = {}
    for data, index in zip(datasets, indexes, strict=True):
        controls = data.values[np.ix_(index.get_indexer(genes), ~data.groups)]
        for sample, values in zip(data.samples[~data.groups], controls.T, strict=True):
            # Only an accession is known to mean the same sample in two datasets.
            columns[sample if sample.startswith("GSM") else f"{data.id}:{sample}"] = values
    count = len(columns)
    return Dataset(
        f"pool of {platform}",
        as_ids(genes),
        as_ids(columns),
        np.column_stack(list(columns.values())),
        datasets[0].scale,
        np.zeros(count, dtype=bool),
        np.zeros(count, dtype=np.int64),
    )
