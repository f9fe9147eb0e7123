"""Intervals by resampling diseases, since datasets of one disease are not independent."""

import numpy as np
import pandas as pd

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import Bools, Floats, Ints

RESAMPLES = 2000
FEWEST_DISEASES = 5


def dataset_weights(evidence: Evidence, used: Bools | None = None) -> Floats:
    """How often each dataset is drawn; resamples by datasets. Row 0 is the suite as it is.

    Only the diseases of `used` datasets are drawn. With too few, there is just row 0. Every method
    gets the same resamples, so that differences between methods are paired.
    """
    diseases = evidence.diseases
    used = np.ones(len(diseases), dtype=bool) if used is None else used
    codes, names = pd.factorize(diseases[used], sort=True)
    draws = np.ones((1, len(names)))
    if len(names) >= FEWEST_DISEASES:
        even = np.full(len(names), 1 / len(names))
        draws = np.vstack(
            [draws, np.random.default_rng(0).multinomial(len(names), even, RESAMPLES)]
        )
    weights = np.zeros((len(draws), len(diseases)))
    weights[:, used] = draws[:, codes]
    return weights


def pooled_share(weights: Floats, hits: Floats | Ints, totals: Floats | Ints) -> Floats:
    """All hits over all totals in each resample; methods by resamples, NaN if none is counted."""
    return ratio(hits @ weights.T, totals @ weights.T)


def weighted_median(weights: Floats, values: Floats) -> Floats:
    """The median of a value for each dataset, in each resample."""
    order = np.argsort(values)
    counts = np.cumsum(weights[:, order], axis=1)
    half = counts[:, -1:] / 2
    middle = values[order][[np.argmax(counts >= half, axis=1), np.argmax(counts > half, axis=1)]]
    return np.where(half[:, 0] > 0, middle.mean(axis=0), np.nan)


def with_interval(name: str, resampled: Floats) -> dict[str, Floats]:
    """The columns `name`, `name_low` and `name_high`: the estimate and its 95% interval."""
    limits = np.full((2, len(resampled)), np.nan)
    draws = np.sort(resampled[:, 1:], axis=1)
    defined = np.sum(~np.isnan(draws), axis=1)
    for count in np.unique(defined[defined > 0]):
        rows = defined == count
        limits[:, rows] = np.quantile(draws[rows, :count], [0.025, 0.975], axis=1)
    return {name: resampled[:, 0], f"{name}_low": limits[0], f"{name}_high": limits[1]}
