"""What a run's folder keeps of its suite, so that it can be scored without it."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from enrichbench.datasets.suite import Suite
from enrichbench.evaluators.set_properties import set_properties
from enrichbench.evaluators.tidy import stacked
from enrichbench.model import Dataset, GivenStatistics
from enrichbench.stats.dataset_checks import dataset_checks


def suite_context(collections: Sequence[Suite]) -> dict[str, dict[str, pd.DataFrame]]:
    """Each collection's tables, by name."""
    # The collections share their datasets, each of which is checked and described only once.
    checked, described = cache(dataset_checks), cache(_described)

    def tables(suite: Suite) -> dict[str, pd.DataFrame]:
        sets, facts = suite.knowledge.sets, pd.DataFrame(map(described, suite.everything))
        optional = {
            "relevance": suite.relevance,
            "checks": pd.DataFrame({"dataset": x.id, **checked(x)[0]} for x in suite.datasets),
            "flagged": stacked(checked(data)[1] for data in suite.datasets),
            "unmeasured": _unmeasured(suite),
            "set_properties": stacked(
                set_properties(sets, network).assign(network=name)
                for name, network in suite.knowledge.networks.items()
            ),
        }
        return {
            "datasets": suite.descriptions.reset_index(drop=True).assign(**dict(facts)),
            "sets": pd.DataFrame(
                {"gene_set": sets.names, "title": sets.titles, "size": sets.sizes}
            ),
            "truth": suite.truth,
            "suite_truth": _suite_truth(suite),
            **{name: table for name, table in optional.items() if not table.empty},
        }

    return {suite.collection: tables(suite) for suite in collections}


def _suite_truth(suite: Suite) -> pd.DataFrame:
    """Each disease's true sets in the whole suite, so that no measure depends on what else ran."""
    diseases = suite.all_descriptions.set_index("dataset")["disease"]
    truth = suite.all_truth.assign(disease=suite.all_truth["dataset"].map(diseases).astype(object))
    return truth.drop(columns="dataset").drop_duplicates(ignore_index=True)


def _unmeasured(suite: Suite) -> pd.DataFrame:
    """For each dataset, those of the suite's true sets that have no measured gene."""
    sets = suite.knowledge.sets
    true = pd.Index(sets.names).isin(suite.all_truth["gene_set"])
    rows = [
        (data.id, name)
        for data in suite.everything
        for name in sets.names[true & (np.diff(sets.over(data.genes).indptr) == 0)]
    ]
    return pd.DataFrame(rows, columns=["dataset", "gene_set"])


def _described(data: Dataset | GivenStatistics) -> dict[str, object]:
    facts: dict[str, object] = {"scale": "statistics", "design": "", "n_case": 0, "n_control": 0}
    if isinstance(data, Dataset):
        facts = {
            "scale": data.scale,
            "design": "paired" if data.design.blocked else "unpaired",
            "n_case": int(data.design.groups.sum()),
            "n_control": int((~data.design.groups).sum()),
        }
    return facts | {"input": _input_kind(data), "n_genes": len(data.genes), "digest": data.digest}


def _input_kind(data: Dataset | GivenStatistics) -> str:
    if isinstance(data, Dataset):
        return "matrix"
    if data.effect is None and data.t is None and data.p is None:
        return "list"
    return "ranking" if data.listed is None else "table"
