"""What a run's folder keeps of its suite, so that it can be scored without it."""

import pandas as pd

from enrichbench.data.suite import Suite
from enrichbench.evaluators.set_properties import set_properties
from enrichbench.evaluators.tidy import stacked
from enrichbench.stats.dataset_checks import dataset_checks


def suite_context(suite: Suite) -> dict[str, pd.DataFrame]:
    sets = suite.knowledge.sets
    datasets = suite.descriptions.assign(
        scale=[data.scale for data in suite.datasets],
        design=["paired" if data.design.blocked else "unpaired" for data in suite.datasets],
        n_case=[int(data.design.groups.sum()) for data in suite.datasets],
        n_control=[int((~data.design.groups).sum()) for data in suite.datasets],
        n_genes=[len(data.genes) for data in suite.datasets],
        digest=[data.digest for data in suite.datasets],
    )
    checks = [dataset_checks(data) for data in suite.datasets]
    optional = {
        "relevance": suite.relevance,
        "checks": datasets[["dataset"]]
        .reset_index(drop=True)
        .join(pd.DataFrame([summary for summary, _ in checks])),
        "flagged": stacked(flagged for _, flagged in checks),
        "set_properties": stacked(
            set_properties(sets, network).assign(network=name)
            for name, network in suite.knowledge.networks.items()
        ),
    }
    return {
        "datasets": datasets,
        "sets": pd.DataFrame({"gene_set": sets.names, "title": sets.titles, "size": sets.sizes}),
        "truth": suite.truth,
        **{name: table for name, table in optional.items() if not table.empty},
    }
