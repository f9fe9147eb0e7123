"""The leaderboard's scores. Each is an array of methods by resamples; see `dataset_weights`."""

from functools import cached_property

import numpy as np

from enrichbench.evaluators.bootstrap import (
    count_weights,
    dataset_weights,
    pooled_share,
    resample,
    weighted_median,
)
from enrichbench.evaluators.standings import Standings
from enrichbench.evaluators.thresholds import matched_thresholds, power_thresholds
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import Bools, Floats

FEWEST_CASES = 10


def only(methods: Bools, score: Floats) -> Floats:
    """The score of these methods, and NaN for the rest."""
    return np.where(methods[:, None], score, np.nan)


def _any_known(values: Floats, axis: int) -> Bools:
    return np.sum(~np.isnan(values), axis=axis) > 0


class Scores:
    """The scores of some standings; NaN for a method without the p-values that one needs."""

    def __init__(self, standings: Standings) -> None:
        self.standings, self._panel = standings, standings.panel
        self._known = standings.headline("known").name
        self._answered = standings.answered(self._known)
        self._true = standings.counts(self._known, "true").max(axis=0)
        self._sets = standings.panel.rows["sets"].to_numpy()
        self._drawn: dict[bytes, Floats] = {}

    @cached_property
    def against_truth(self) -> dict[str, Floats]:
        """Those that depend on which sets are taken as true."""
        standings, nulls = self.standings, self.standings.nulls()
        tpr = self._share_of_truths(self._observed("hits"))
        # Buzzao et al. take specificity from the first competitive null.
        rate = self._false_positives(standings.nulls("competitive")[0].name, self._with_the_rest)
        cuts = matched_thresholds(standings, self._thresholds)
        matched = np.sum(standings.lists(self._known, "p") < cuts[..., None], axis=-1)
        called = pooled_share(self._panel, self._weights(), self._observed("called"), self._sets)
        return {
            "tpr": tpr,
            "found": self._share_of_truths(self._observed("found")),
            "called": only(self._answered, called),
            **{each.column("fpr"): self._false_positives(each.name) for each in nulls},
            "g_mean": np.sqrt(tpr * (1 - rate)),
            "rank_score": self.rank_score(),
            "specific_gain": self._specific_gain(),
            "tpr_matched": only(_any_known(cuts, axis=1), self._share_of_truths(matched)),
        }

    @cached_property
    def every(self) -> dict[str, Floats]:
        standings, scores = self.standings, dict(self.against_truth)
        for each in (each for each in standings.of_role("known") if not each.headline):
            counts = (standings.counts(each.name, name) for name in ("hits", "true"))
            share = pooled_share(self._panel, self._weights(self._true > 0), *counts)
            scores[each.column("tpr")] = only(standings.answered(each.name), share)
        scores["any_discovery"] = np.fmax.reduce(
            [self.any_discovery(each.name) for each in standings.nulls()]
        )
        for each in standings.of_role("planted"):
            wins = ratio(*(standings.lists(each.name, name) for name in ("wins", "untouched")))
            scores[each.column("power")] = self.power(each.name)
            scores[each.column("auc")] = self._mean_of_planted(each.name, wins)
        directed = self._observed("directed")
        weights = self._weights(directed.sum(axis=0) > 0)
        right = pooled_share(self._panel, weights, self._observed("right_way"), directed)
        scores["direction"] = only(directed.sum(axis=1) > 0, right)
        shares = self._observed("relevance")
        known = _any_known(shares, axis=0)
        mean = pooled_share(self._panel, self._weights(known), np.nan_to_num(shares), known * 1.0)
        return scores | {"relevance": only(self._answered, mean)}

    def _observed(self, name: str) -> Floats:
        return self.standings.counts(self._known, name)

    def _weights(self, used: Bools | None = None) -> Floats:
        used = np.ones(len(self._panel), dtype=bool) if used is None else used
        if used.tobytes() not in self._drawn:
            self._drawn[used.tobytes()] = dataset_weights(self._panel, used)
        return self._drawn[used.tobytes()]

    @property
    def _with_the_rest(self) -> Floats:
        """The resamples of the datasets with truth, to each of which the others are added once."""
        return np.where(self._true > 0, self._weights(self._true > 0), 1)

    @cached_property
    def _thresholds(self) -> dict[str, Floats]:
        return {each.name: self.standings.thresholds(each.name) for each in self.standings.nulls()}

    def _share_of_truths(self, hits: Floats) -> Floats:
        share = pooled_share(self._panel, self._weights(self._true > 0), hits, self._true)
        return only(self._answered, share)

    def _false_positives(self, null: str, weights: Floats | None = None) -> Floats:
        called, counted, negatives = (
            self.standings.counts(null, name) for name in ("called", "counted", "negatives")
        )
        weights = self._weights(negatives.sum(axis=0) > 0) if weights is None else weights
        rate = pooled_share(self._panel, weights, called, counted)
        return only(self.standings.answered(null), rate)

    def any_discovery(self, null: str) -> Floats:
        """The share of a null's cases in which some set has q < ALPHA."""
        counts = (self.standings.counts(null, name) for name in ("discovering", "answered"))
        return pooled_share(self._panel, self._weights(), *counts)

    @property
    def merits(self) -> Floats:
        """Methods by datasets: one minus the mean relative rank of the true sets."""
        return 1 - ratio(self._observed("rank_sum"), self._true * self._sets)

    def rank_score(self) -> Floats:
        """The published score: the median over datasets of the true sets' mean merit."""
        weights = self._weights(self._true > 0)
        return only(self._answered, np.array([weighted_median(weights, x) for x in self.merits]))

    def _specific_gain(self) -> Floats:
        """How much better true sets rank in their own dataset than in unrelated ones."""
        panel, has_truth = self._panel, self._true > 0
        weights = self._weights(has_truth) * count_weights(panel, has_truth)
        compared = self._with_the_rest * count_weights(panel, np.ones(len(panel)), pooled=False)
        others = panel.same_collection & ~(panel.same_disease | panel.same_study)
        against = compared @ others
        drawn = np.nan_to_num(ratio(weights, against * self._true * self._sets))
        totals = np.zeros((len(self._answered), len(weights)))
        for index, rows, lead in self.standings.each(self._known, "leads"):
            own = slice(rows[0], rows[-1] + 1)
            ahead = compared[:, own] @ (lead * others[own, own]).T
            totals[index] += np.einsum("ij,ij->i", drawn[:, own], ahead)
        return only(self._answered, ratio(totals, np.sum(weights * (against > 0), axis=1)))

    def power(self, protocol: str) -> Floats:
        """The share of planted sets that are found at a matched error rate."""
        p = self.standings.lists(protocol, "p")
        cuts = power_thresholds(self.standings, self._thresholds)
        found = np.where(np.isnan(p), np.nan, p < cuts[..., None])
        return only(_any_known(cuts, axis=1), self._mean_of_planted(protocol, found))

    def _mean_of_planted(self, protocol: str, values: Floats) -> Floats:
        """The mean of a value for each case, in resamples of diseases or, with too few, of cases.

        Each case has its own labelling, set and genes, so on given datasets they are independent.
        """
        values = np.where(self.standings.answered(protocol)[:, None, None], values, np.nan)
        sums, counts = np.nansum(values, axis=-1), np.sum(~np.isnan(values), axis=-1)
        if len(weights := self._weights(counts.any(axis=0))) > 1:
            return pooled_share(self._panel, weights, sums, counts)
        datasets, places = np.nonzero(~np.isnan(self.standings.lists(protocol, "untouched")[0]))
        draws, own = resample(len(datasets), FEWEST_CASES), values[:, datasets, places]
        each = count_weights(self._panel, counts)[:, datasets]
        return ratio((np.nan_to_num(own) * each) @ draws.T, (~np.isnan(own) * each) @ draws.T)
