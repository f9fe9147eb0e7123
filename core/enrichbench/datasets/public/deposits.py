"""A study as a service gives it, and its probes turned into genes on the log2 scale."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public.store import Origin

# Values above this cannot be logarithms.
LARGEST_LOG2 = 64
DECIMALS = 4


@dataclass(frozen=True, eq=False)
class Deposit:
    """A study as a service holds it: `values` by probe, and `metadata` by sample.

    `genes` gives the Entrez id of each probe that has only one. Without a `scale` (log2, linear or
    counts), the values themselves tell whether they are logarithms.
    """

    values: pd.DataFrame
    genes: Mapping[str, str]
    metadata: pd.DataFrame
    platform: str
    origin: Origin
    scale: str | None = None
    decimals: int = DECIMALS

    @property
    def final_scale(self) -> str:
        """The scale of what `expression` returns."""
        return "counts" if self.scale == "counts" else "log2"

    def expression(self, samples: pd.Index) -> tuple[pd.DataFrame, str]:
        """Genes by samples, and a description of the steps that made them."""
        values = self.values[samples].replace([np.inf, -np.inf], np.nan).dropna()
        steps = [f"{len(self.values):,} rows, {len(self.values) - len(values):,} with gaps dropped"]
        if self.scale == "linear" or (self.scale is None and values.max().max() > LARGEST_LOG2):
            values = quantile_normalised(values.clip(lower=1).apply(np.log2))
            steps.append("floored at 1, log2, quantile-normalised")
        genes = values.index.map(self.genes.get)
        grouped = values[genes.notna()].groupby(genes.dropna())
        if self.scale == "counts":
            table = grouped.sum().round().astype(int)
        else:
            table = grouped.mean().round(self.decimals)
        if len(table) < 2:
            raise EnrichbenchError(
                f"{self.platform or 'the matrix'}: fewer than two genes have an Entrez id and a "
                "value in every sample"
            )
        steps += [
            f"{np.sum(genes.isna()):,} without one Entrez id dropped",
            f"{len(table):,} genes",
        ]
        return table.rename_axis(index="gene", columns=None), "; ".join(steps)


def quantile_normalised(values: pd.DataFrame) -> pd.DataFrame:
    """Every sample gets the mean distribution. Tied values share the value at their mean rank."""
    target = np.sort(values.to_numpy(), axis=0).mean(axis=1)
    normalised = np.interp(values.rank().to_numpy(), np.arange(1, len(values) + 1), target)
    return pd.DataFrame(normalised, values.index, values.columns)


def single_genes(cells: pd.Series) -> dict[str, str]:
    """The probes whose cell is one Entrez id; a list of several says nothing about any of them."""
    ids = cells.fillna("").str.strip()
    return {str(probe): gene for probe, gene in ids[ids.str.fullmatch(r"\d+")].items()}
