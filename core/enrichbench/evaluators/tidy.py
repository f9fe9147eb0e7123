"""From arrays to tidy tables, and arithmetic that gives NaN where it has nothing to work on."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from enrichbench.model import Floats, Ints


def grid(axes: Mapping[str, Any], **columns: ArrayLike) -> pd.DataFrame:
    """A row for each combination of the axes' labels. Columns broadcast to the axes."""
    labels = [np.asarray(each) for each in axes.values()]
    shape = tuple(map(len, labels))
    every = dict(zip(axes, np.meshgrid(*labels, indexing="ij", sparse=True), strict=True)) | columns
    return pd.DataFrame({name: np.broadcast_to(x, shape).ravel() for name, x in every.items()})


def by_dataset(values: Floats, datasets: Ints, n_datasets: int) -> Floats:
    """From methods by items to methods by datasets by each one's items, padded with NaN."""
    places = pd.Series(datasets).groupby(datasets).cumcount().to_numpy()
    spread = np.full((len(values), n_datasets, places.max(initial=-1) + 1), np.nan)
    spread[:, datasets, places] = values
    return spread


def stacked(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The tables one below another. Empty ones add no columns."""
    filled = [part for part in parts if not part.empty]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame()


def kept(table: pd.DataFrame, rows: Any) -> pd.DataFrame:
    """The rows that a mask chooses, numbered afresh."""
    return table[rows].reset_index(drop=True)


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """The quotient, or NaN where `below` is 0."""
    return np.divide(above, np.where(np.equal(below, 0), np.nan, below))


def median(values: Floats) -> float:
    """The median of the values that are not NaN."""
    defined = values[~np.isnan(values)]
    return float(np.median(defined)) if len(defined) else np.nan
