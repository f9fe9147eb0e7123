"""`identified`: given two experiments of different causes, can the method tell which was which?

With the targets A and B, it wins in the first experiment if A ranks ahead of B, and loses if B
ranks ahead of A. In the second it is the other way round. The score is wins minus losses, as a
share of the comparisons. Only targets are compared, so it does not help to know them, and any
fixed order of the sets gets exactly 0.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import dataset_weights
from enrichbench.evaluators.standings import Measures, Standings, Tally
from enrichbench.evaluators.thresholds import strictest, threshold_among
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import Floats, Ints


class Comparisons(NamedTuple):
    """One collection's comparisons. Each is made in one dataset, against another's target."""

    dataset: Ints
    own_set: Ints  # places in the collection
    other_set: Ints
    cause_pair: Ints  # a place in the flattened table of causes by causes
    weight: Floats  # sums to 1 within each ordered pair of causes


class Identified(NamedTuple):
    """Methods by resamples. In `cut`, an experiment counts only if the method saw something."""

    cut: Floats
    uncut: Floats


def identified_scores(standings: Standings) -> Identified:
    """Both scores; NaN without two causes that have targets, and `cut` also without nulls."""
    known = standings.headline("known").name
    causes, names = pd.factorize(standings.panel.rows["disease"])
    n_pairs, saw_something = len(names) ** 2, _saw_something(standings)

    comparisons: dict[int, Comparisons] = {}
    margins = np.zeros((2, len(standings.contestants), n_pairs))
    for method, rows, tally in standings.tallies_with(known, "beaten"):
        # Targets are the suite's, so the first tally of each collection gives them for all.
        if rows[0] not in comparisons:
            comparisons[rows[0]] = _comparisons(tally, known, causes[rows], len(names))
        own = comparisons[rows[0]]
        order = _order(tally.measures[known], tally.true_sets)
        ahead, behind = (
            order[own.dataset, np.searchsorted(tally.true_sets, sets)]
            for sets in (own.own_set, own.other_set)
        )
        uncut = np.sign(ahead - behind) * own.weight
        cut = uncut * saw_something[method, rows[own.dataset]]
        margins[:, method] += [np.bincount(own.cause_pair, x, n_pairs) for x in (cut, uncut)]

    # A pair of causes weighs the same however many collections can compare it.
    collections = np.zeros(n_pairs)
    for own in comparisons.values():
        collections[np.unique(own.cause_pair)] += 1
    compared = (collections > 0).reshape(len(names), -1)
    by_causes = (margins / np.maximum(collections, 1)).reshape(2, -1, *compared.shape)
    # Adding the two experiments of a pair before averaging gives a fixed order exactly 0.
    by_causes = np.round((by_causes + by_causes.swapaxes(-1, -2)) / 2, 12)

    first_rows = np.unique(causes, return_index=True)[1]
    draws = dataset_weights(standings.panel, compared.sum(axis=1)[causes] > 0)[:, first_rows]

    def total(by_pair: Floats) -> Floats:
        return np.einsum("ij,ij->i", draws @ by_pair, draws)

    pairs = total(compared.astype(float))
    scored = standings.answered(known) & standings.has(known, "beaten")
    scores = np.full((2, len(scored), len(draws)), np.nan)
    for index in np.flatnonzero(scored):
        scores[:, index] = [ratio(total(each), pairs) for each in by_causes[:, index]]
    return Identified(*scores)


def _comparisons(tally: Tally, known: str, causes: Ints, n_causes: int) -> Comparisons:
    """Each target of a dataset against each target of every dataset of another cause."""
    is_target, testable = (tally.measures[known][name] > 0 for name in ("is_target", "testable"))
    datasets, columns = np.nonzero(is_target & testable)
    # [a, b]: whether target b can be tested in the dataset of target a, and is not true there too.
    foreign = (testable & ~is_target)[np.ix_(datasets, columns)]
    a, b = np.nonzero(foreign & foreign.T & (causes[datasets][:, None] != causes[datasets]))

    dataset_pair = datasets[a] * len(causes) + datasets[b]
    cause_pair = causes[datasets[a]] * n_causes + causes[datasets[b]]
    _, first, inverse, sizes = np.unique(
        dataset_pair, return_index=True, return_inverse=True, return_counts=True
    )
    dataset_pairs = np.bincount(cause_pair[first], minlength=n_causes**2)
    weight = 1 / (sizes[inverse] * dataset_pairs[cause_pair])
    sets = tally.true_sets[columns]
    return Comparisons(datasets[a], sets[a], sets[b], cause_pair, weight)


def _order(measures: Measures, true_sets: Ints) -> Floats:
    """Datasets by true sets: larger for a set that ranks better. An untested one has p = 1."""
    # The sets with p = 1 are tied for the last place, so each beats half of the others.
    at_one = (measures["at_one"][:, None] - 1) / 2
    return np.where(measures["untested"][:, true_sets], at_one, measures["beaten"])


def _saw_something(standings: Standings) -> Floats:
    """Methods by datasets: 1 if the suite's targets stand out more than in null cases, else 0.

    It is NaN where a method has no null cases to compare with.
    """
    known = standings.headline("known").name
    shape = len(standings.contestants), len(standings.panel)
    by_null = {null.name: np.full(shape, np.inf) for null in standings.nulls()}
    for null, thresholds in by_null.items():
        for method, rows, tally in standings.tallies_with(null, "smallest_p"):
            if tally.measures[null]["cases"].any():
                thresholds[method, rows] = threshold_among(tally.measures[null]["smallest_p"])
    threshold = strictest(standings, by_null)
    smallest = np.fmin.reduce(standings.lists(known, "smallest_p"), axis=-1, initial=1.0)
    seen = (standings.counts(known, "targets_found") > 0) & (smallest < threshold)
    return np.where(np.isnan(threshold), np.nan, seen)
