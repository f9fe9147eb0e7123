"""What a run's folder keeps of its suite, so that it can be scored without it."""

from collections.abc import Sequence
from functools import cache

import pandas as pd

from enrichbench.datasets.suite import Suite
from enrichbench.evaluators.set_properties import set_properties
from enrichbench.evaluators.tidy import stacked
from enrichbench.model import Dataset, GivenStatistics
from enrichbench.stats.dataset_checks import dataset_checks


def suite_context(collections: Sequence[Suite]) -> dict[str, dict[str, pd.DataFrame]]:
    """Each collection's tables."""
    checked, described = cache(dataset_checks), cache(_described)

    def tables(suite: Suite) -> dict[str, pd.DataFrame]:
        sets, facts = suite.knowledge.sets, pd.DataFrame(map(described, suite.everything))
        optional = {
            "relevance": suite.relevance,
            "checks": pd.DataFrame({"dataset": x.id, **checked(x)[0]} for x in suite.datasets),
            "flagged": stacked(checked(data)[1] for data in suite.datasets),
            "set_properties": stacked(
                set_properties(sets, network).assign(network=name)
                for name, network in suite.knowledge.networks.items()
            ),
        }
        listed = {"gene_set": sets.names, "title": sets.titles, "size": sets.sizes}
        return {
            "datasets": suite.descriptions.reset_index(drop=True).assign(**dict(facts)),
            "sets": pd.DataFrame(listed),
            "truth": suite.truth,
            **{name: table for name, table in optional.items() if not table.empty},
        }

    return {suite.collection: tables(suite) for suite in collections}


def _described(data: Dataset | GivenStatistics) -> dict[str, object]:
    facts: dict[str, object] = {"scale": "statistics", "design": "", "n_case": 0, "n_control": 0}
    if isinstance(data, Dataset):
        facts = {
            "scale": data.scale,
            "design": "paired" if data.design.blocked else "unpaired",
            "n_case": int(data.design.groups.sum()),
            "n_control": int((~data.design.groups).sum()),
        }
    return facts | {"n_genes": len(data.genes), "digest": data.digest}
