"""Healthy samples against healthy samples (Nguyen et al. 2019)."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
import pandas as pd

from enrichbench.model import Case, Dataset, Design, Matrix, as_ids, group_positions
from enrichbench.protocols import Protocol, Source, Suite, Unsuitable, random_state

GROUP_SIZE = 15
REPLICATES = 2000


@dataclass(frozen=True, eq=False)
class ControlPool(Protocol):
    """The bias of each pathway: 15 against 15 samples drawn from a pool of controls.

    The paper pools all platforms. This pools one, so that every sample has the same genes on the
    same scale: the one with the most controls, preferring log2 data to counts.
    """

    name, role, pooled = "control-pool", "null", True
    hypothesis, label = "self-contained", "healthy against healthy"
    words = "{} of 15 against 15 control samples pooled within one platform"

    def replicates(self, asked: int | None, suite: Suite) -> int:
        return asked or REPLICATES

    def datasets(self, suite: Suite) -> list[Dataset]:
        platform = dict(suite.descriptions[["dataset", "platform"]].to_numpy())
        kinds = [(platform[data.id] or data.id, data.scale) for data in suite.datasets]
        pools = [
            _pool(kinds[group[0]][0], [suite.datasets[index] for index in group])
            for group in group_positions(kinds)
        ]
        large = [pool for pool in pools if len(pool.samples) >= 2 * GROUP_SIZE and len(pool.genes)]
        if not large:
            most = max((len(pool.samples) for pool in pools), default=0)
            raise Unsuitable(
                f"control-pool needs {2 * GROUP_SIZE} control samples on one platform, and the "
                f"suite {suite.name} has at most {most}. "
                "Datasets are pooled if they have the same `platform`"
            )
        return [max(large, key=lambda pool: (pool.scale == "log2", len(pool.samples)))]

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        pool = source.matrix
        drawn = random_state(seed).choice(pool.values.shape[1], 2 * GROUP_SIZE, False)
        design = Design.unpaired(np.arange(len(drawn)) < GROUP_SIZE)
        matrix = Matrix(np.ascontiguousarray(pool.values[:, drawn]), pool.scale, design)
        return replace(source.case(seed), data=matrix, shared_seed=seed)

    def new_values(self, source: Source) -> int:
        return len(source.dataset.genes) * 2 * GROUP_SIZE

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        genes, samples = source.matrix.values.shape
        facts = {"dataset": source.dataset.id, "samples": samples, "genes": genes}
        return {"pools": pd.DataFrame([facts])}


def _pool(platform: str, datasets: list[Dataset]) -> Dataset:
    """The controls on the genes that all have. A sample in two datasets is taken once."""
    indexes = [pd.Index(data.genes, dtype=object) for data in datasets]
    genes = reduce(lambda a, b: a[a.isin(b)], indexes)
    columns = {}
    for data, index in zip(datasets, indexes, strict=True):
        controls = data.values[np.ix_(index.get_indexer(genes), ~data.design.groups)]
        for sample, values in zip(data.samples[~data.design.groups], controls.T, strict=True):
            # Only an accession is known to mean the same sample in two datasets.
            columns[sample if sample.startswith("GSM") else f"{data.id}:{sample}"] = values
    values, cases = np.column_stack(list(columns.values())), np.zeros(len(columns), dtype=bool)
    names = f"pool of {platform}", as_ids(genes), as_ids(columns)
    return Dataset(*names, values, datasets[0].scale, Design.unpaired(cases))
