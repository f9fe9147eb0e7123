"""A suite under a preset's conventions."""

import dataclasses

import numpy as np

from enrichbench.base.errors import EnrichbenchError
from enrichbench.data.suite import Suite
from enrichbench.model import Dataset, Design
from enrichbench.model.arrays import as_ids
from enrichbench.registry.presets import Preset
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.differential import DifferentialExpression, GeneStatistic


def under_preset(suite: Suite, preset: Preset, statistic: GeneStatistic) -> tuple[Suite, list[str]]:
    """The suite as the preset sees it, and notices of what was left out."""
    datasets, notices = suite.datasets, []
    if preset.ignore_pairs:
        datasets = [
            dataclasses.replace(d, design=Design.unpaired(d.design.tested)) for d in datasets
        ]
    if signal := preset.least_signal:
        weak = [d.id for d in datasets if _discoveries(d, statistic, signal.q) < signal.genes]
        datasets = [data for data in datasets if data.id not in weak]
        rule = f"{signal.genes} genes at q < {signal.q:g}"
        if not datasets:
            raise EnrichbenchError(f"no dataset of {suite.name} has the preset's {rule}")
        if weak:
            notices.append(f"Left out for having fewer than {rule}: {', '.join(weak)}.")
    pool = sorted({gene for data in datasets for gene in data.genes})
    gene_pool = as_ids(pool) if preset.pool_gene_labels else None
    return dataclasses.replace(suite.with_datasets(datasets), gene_pool=gene_pool), notices


def _discoveries(dataset: Dataset, statistic: GeneStatistic, cut: float) -> int:
    genes = DifferentialExpression(dataset.matrix).genes(statistic, dataset.design.tested)
    return int(np.sum(benjamini_hochberg(genes.p) < cut))
