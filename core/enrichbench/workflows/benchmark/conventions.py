"""A suite under a preset's conventions."""

import dataclasses
from pathlib import Path

import numpy as np

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.suite import Suite, read_suite_file
from enrichbench.model import Dataset, Design
from enrichbench.model.arrays import as_ids
from enrichbench.output.manifest import FORMAT_VERSION
from enrichbench.registry.discovery import Registry
from enrichbench.registry.presets import Preset, load_preset
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.differential import DifferentialExpression, GeneStatistic


def preset_of(
    suite: str | Path, preset: str | Path | None, registry: Registry
) -> tuple[str | None, Preset]:
    """The preset that was asked for, or else the suite's own; with its name."""
    if preset is None:
        path, spec = read_suite_file(suite)
        beside = path.parent / (spec.preset or "")
        preset = beside.absolute() if beside.is_file() else spec.preset
    return None if preset is None else str(preset), load_preset(preset, registry)


def under_preset(collections: list[Suite], preset: Preset) -> tuple[list[Suite], list[str]]:
    """A suite's collections as the preset sees them, and notices of what was left out."""
    datasets = {data.id: data for suite in collections for data in suite.everything}
    notices = []
    sampled = [data for data in datasets.values() if isinstance(data, Dataset)]
    if preset.ignore_pairs:
        sampled = [dataclasses.replace(d, design=Design.unpaired(d.design.tested)) for d in sampled]
        datasets |= {data.id: data for data in sampled}
    if signal := preset.least_signal:
        statistic = preset.settings.get("statistic", "moderated")
        weak = [d.id for d in sampled if _discoveries(d, statistic, signal.q) < signal.genes]
        datasets = {name: data for name, data in datasets.items() if name not in weak}
        rule = f"{signal.genes} genes at q < {signal.q:g}"
        if not datasets:
            raise EnrichbenchError(f"no dataset of {collections[0].name} has the preset's {rule}")
        if weak:
            notices.append(f"Left out for having fewer than {rule}: {', '.join(weak)}.")
    pool = None
    if preset.pool_gene_labels:
        pool = as_ids(sorted({gene for data in datasets.values() for gene in data.genes}))
    seen = (
        suite.with_datasets([datasets[x.id] for x in suite.everything if x.id in datasets])
        for suite in collections
    )
    return [
        dataclasses.replace(x, gene_pool=pool, blind=preset.blind) for x in seen if x.everything
    ], notices


def identifying(collections: list[Suite]) -> dict[str, object]:
    """A manifest's digests of the sets and graphs, whatever files they were read from."""
    sets = {suite.collection: suite.knowledge.sets.digest for suite in collections}
    graphs: dict[str, str] = {}
    for known in (suite.knowledge for suite in collections):
        graphs |= {f"the network {name}": each.digest for name, each in known.networks.items()}
        graphs |= {"the topology": known.topology.digest} if known.topology else {}
    return {"sets": sets.get("", sets), "knowledge": graphs}


def folder_version(collections: list[Suite]) -> int:
    """A reader of version 1 would mix up named collections, and can read any other run."""
    return FORMAT_VERSION if collections[0].collection else 1


def _discoveries(dataset: Dataset, statistic: GeneStatistic, cut: float) -> int:
    """The number of genes with a q-value below `cut`."""
    genes = DifferentialExpression(dataset.matrix).genes(statistic, dataset.design.tested)
    return int(np.sum(benjamini_hochberg(genes.p) < cut))
