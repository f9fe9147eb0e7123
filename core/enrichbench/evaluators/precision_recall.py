"""Precision against recall, as one cut on the p-value moves for all cases together."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import count_weights
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.observed import has_truth
from enrichbench.evaluators.spike_in import planted_cases, planted_p
from enrichbench.evaluators.tidy import stacked
from enrichbench.model import Bools, Floats, Ints

LEVELS = np.arange(1, 51) / 50


def curve(p: Floats, true: Bools, false: Bools, weights: Floats) -> pd.DataFrame:
    """The smallest cut that reaches each level of recall; cases by sets, with a weight a case.

    Untested sets are never called, so a method that leaves true ones out stops short of 1.
    """
    weight, tested = np.broadcast_to(weights[:, None], p.shape), ~np.isnan(p)
    true_p, true_sums = _cumulative(p[true & tested], weight[true & tested])
    false_p, false_sums = _cumulative(p[false & tested], weight[false & tested])
    total = weight[true].sum()
    reached = np.searchsorted(true_sums[1:], LEVELS * total * (1 - 1e-9))
    cuts = np.unique(true_p[reached[reached < len(true_p)]])
    right = true_sums[np.searchsorted(true_p, cuts, "right")]
    wrong = false_sums[np.searchsorted(false_p, cuts, "right")]
    return pd.DataFrame(
        {"cut": cuts, "recall": right / total, "precision": right / (right + wrong)}
    )


def _cumulative(p: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The sorted p-values, and the total weight of the first 0, 1, 2 and so on of them."""
    order = np.argsort(p)
    return p[order], np.concatenate([[0], np.cumsum(weights[order])])


def _weights(evidence: Evidence, datasets: Ints, true: Bools) -> Floats:
    """Each case's weight, such that the true sets of every disease weigh the same."""
    totals = np.bincount(datasets, true.sum(axis=1), len(evidence.datasets))
    return count_weights(evidence.panel, totals)[datasets]


def _curves(evidence: Evidence, index: int) -> Iterator[pd.DataFrame]:
    """One method's curves, on known and on planted truth."""
    method, true = evidence.methods[index], evidence.true()
    if len(datasets := np.flatnonzero(has_truth(true))):
        known, weights = true[datasets], _weights(evidence, datasets, true[datasets])
        yield curve(evidence.observed[index, datasets], known, ~known, weights).assign(
            truth="known"
        )
    protocol = evidence.headline("planted")
    planted = evidence.once(planted_cases, protocol)
    rows, p = planted_p(evidence, protocol, method)
    if len(rows):
        true = planted.true[rows, None] == np.arange(len(evidence.sets))
        datasets = evidence.datasets.get_indexer(pd.Index(planted.facts["dataset"]))[rows]
        weights = _weights(evidence, datasets, true)
        yield curve(p, true, planted.false[rows], weights).assign(truth="planted")


@evaluator()
def precision_recall(evidence: Evidence) -> pd.DataFrame:
    """The share of calls that are true, at each share of the known or planted sets called.

    One `cut` serves all datasets.
    """
    table = stacked(
        part.assign(method=method)
        for index, method in enumerate(evidence.methods)
        for part in _curves(evidence, index)
    )
    return table.reindex(columns=["method", "truth", "cut", "recall", "precision"])
