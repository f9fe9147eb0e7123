"""Weights and intervals. Datasets of one disease, or of one study, are not independent."""

import numpy as np

from enrichbench.base.draws import random_state
from enrichbench.evaluators.contest import Panel
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import Bools, Floats, Ints

RESAMPLES = 2000
FEWEST_DISEASES = 5


def resample(units: int, enough: int) -> Floats:
    """How often each unit is drawn; resamples by units. Row 0 has each once.

    With fewer than `enough` units there is only row 0. Every method gets the same resamples, so
    that differences between methods are paired.
    """
    if units < enough:
        return np.ones((1, units))
    draws = random_state(0).multinomial(units, np.full(units, 1 / units), RESAMPLES)
    return np.vstack([np.ones(units), draws])


def dataset_weights(panel: Panel, used: Bools | None = None) -> Floats:
    """Resamples by datasets: how often each is drawn. Only the `used` ones are.

    A disease is drawn whole, and with it any other that shares a study with it.
    """
    from scipy.sparse.csgraph import connected_components

    rows = np.flatnonzero(np.ones(len(panel)) if used is None else used)
    # Sorted by disease, so that the order of the datasets changes no interval.
    rows = rows[np.argsort(panel.rows["disease"].to_numpy(dtype=object)[rows], kind="stable")]
    related = (panel.same_disease | panel.same_study)[np.ix_(rows, rows)]
    count, clusters = connected_components(related, directed=False)
    draws = resample(count, FEWEST_DISEASES)
    weights = np.zeros((len(draws), len(panel)))
    weights[:, rows] = draws[:, clusters]
    return weights


def count_weights(panel: Panel, totals: Floats | Ints | Bools, pooled: bool = True) -> Floats:
    """The weight of one count in each dataset, which gives every disease's `totals` the sum 1.

    If `pooled`, a disease's collections share that sum evenly; otherwise each has it.
    """
    if panel.weigh == "datasets":
        return np.ones(np.shape(totals))
    within = totals @ (panel.same_disease & panel.same_collection).astype(float)
    each = np.nan_to_num(ratio(1, within))
    collections = np.rint((totals * each) @ panel.same_disease.astype(float))
    return each / np.maximum(collections, 1) if pooled else each


def pooled_share(
    panel: Panel, weights: Floats, hits: Floats | Ints, totals: Floats | Ints
) -> Floats:
    """Each disease's hits over its totals, averaged; methods by resamples, NaN without totals."""
    each = count_weights(panel, totals)
    return ratio((hits * each) @ weights.T, (totals * each) @ weights.T)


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
        for limit, level in zip(limits, (0.025, 0.975), strict=True):
            # The draws are sorted, so a quantile lies between two known columns.
            below, fraction = divmod((int(count) - 1) * level, 1)
            around = draws[rows, int(below) : min(int(below) + 2, count)]
            limit[rows] = np.quantile(around, fraction, axis=1)
    return {name: resampled[:, 0], f"{name}_low": limits[0], f"{name}_high": limits[1]}
