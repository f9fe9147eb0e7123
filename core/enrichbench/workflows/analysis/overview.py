"""The dataset itself: each gene's change, and where each sample lies."""

import numpy as np
import pandas as pd

from enrichbench.model import Dataset, Genes, GivenStatistics
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.components import principal_components
from enrichbench.stats.differential import DifferentialExpression, GeneStatistic

COMPONENTS = 3


def describe_genes(data: Dataset | GivenStatistics, statistic: GeneStatistic) -> pd.DataFrame:
    """Each gene's effect, t, p and q, where the input has them; `listed` for a given list."""
    found: Genes | GivenStatistics
    if isinstance(data, Dataset):
        found = DifferentialExpression(data.matrix).genes(statistic, data.design.tested)
    else:
        found = data
    table = pd.DataFrame({"gene": data.genes})
    for name in ("effect", "t", "p"):
        table[name] = np.nan if (values := getattr(found, name)) is None else values
    table["q"] = benjamini_hochberg(table["p"].to_numpy())
    if isinstance(data, GivenStatistics) and data.listed is not None:
        table["listed"] = data.listed
    return table


def describe_samples(data: Dataset | GivenStatistics) -> pd.DataFrame:
    """Each sample's group, block and principal components, and their shares of the variance."""
    if isinstance(data, GivenStatistics):
        parts = {f"pc{i + 1}{end}": float for i in range(COMPONENTS) for end in ("", "_share")}
        kinds = {"sample": object, "group": str, "block": int, **parts}
        return pd.DataFrame(columns=list(kinds)).astype(kinds)
    cases, expression = data.design.groups, DifferentialExpression(data.matrix).expression
    scores, shares = principal_components(expression, cases, COMPONENTS)
    groups = np.where(cases, "case", "control")
    table = pd.DataFrame({"sample": data.samples, "group": groups, "block": data.design.blocks})
    for i in range(COMPONENTS):
        table[f"pc{i + 1}"], table[f"pc{i + 1}_share"] = scores[:, i], shares[i]
    return table
