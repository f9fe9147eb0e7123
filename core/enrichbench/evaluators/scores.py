"""The leaderboard's scores. Each is a function that gives an array of methods by resamples.

To add one, write such a function here and mark it with `@score`. It then has a column with an
interval on every leaderboard, and paired differences. Column 0 of the array is the estimate; see
`dataset_weights`. A method that lacks what a score needs gets NaN, never 0.
"""

import inspect
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from enrichbench.evaluators.bootstrap import (
    count_weights,
    dataset_weights,
    pooled_share,
    resample,
    weighted_median,
)
from enrichbench.evaluators.identified import Identified, identified_scores
from enrichbench.evaluators.standings import Measures, Standings, Tally
from enrichbench.evaluators.thresholds import power_thresholds, strictest
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord, Role

FEWEST_CASES = 10
# The scores of the tables that take other sets as true, or rank among fewer sets.
SCORES_OF_TRUTH = (
    *("tpr", "found", "called", "fpr", "g_mean"),
    *("rank_score", "specific_gain", "tpr_matched"),
)
Kind = Literal["merit", "error", "description"]
Function = TypeVar("Function", bound=Callable[..., Floats])


class Score(NamedTuple):
    """A column of the leaderboard. More of a `merit` is better, and more of an `error` worse.

    A score `per` role has a column for each protocol of that role, which its function is given.
    """

    name: str
    heading: str
    number_format: str
    meaning: str
    kind: Kind
    per: Role | None
    function: Callable[..., Floats]


SCORES: dict[str, Score] = {}


def score(
    heading: str, kind: Kind = "merit", number_format: str = ".2f", per: Role | None = None
) -> Callable[[Function], Function]:
    """Add a function to `SCORES`. Its name is the column's, and users read its docstring."""

    def register(function: Function) -> Function:
        name, meaning = function.__name__, " ".join((inspect.getdoc(function) or "").split())
        SCORES[name] = Score(name, heading, number_format, meaning, kind, per, function)
        return function

    return register


def only(methods: Bools, resampled: Floats) -> Floats:
    """The scores of these methods, and NaN for the rest."""
    return np.where(methods[:, None], resampled, np.nan)


def _any_known(values: Floats, axis: int) -> Bools:
    return np.sum(~np.isnan(values), axis=axis) > 0


class Scores:
    """The scores of some standings, with the weights and counts that several of them share."""

    def __init__(self, standings: Standings) -> None:
        self.standings, self.panel = standings, standings.panel
        self.known = standings.headline("known").name
        self.answered = standings.answered(self.known)
        # The suite says what is true, so the first method's count holds for all.
        self.true = standings.counts(self.known, "true")[0]
        self.sets = standings.panel.rows["sets"].to_numpy()
        self._weights: dict[bytes, Floats] = {}

    @cached_property
    def every(self) -> dict[str, Floats]:
        """All scores, by the name of their column."""
        return self.named(SCORES)

    def named(self, names: Iterable[str]) -> dict[str, Floats]:
        """Some of `SCORES`, by the name of their column."""
        columns = {}
        for each in (SCORES[name] for name in names):
            if each.per is None:
                columns[each.name] = each.function(self)
                continue
            for protocol in self.standings.of_role(each.per):
                if each.per != "null" or not protocol.pooled:
                    columns[protocol.column(each.name)] = each.function(self, protocol)
        return columns

    def observed(self, name: str) -> Floats:
        """A measure on the real data, as methods by datasets."""
        return self.standings.counts(self.known, name)

    def weights(self, used: Bools | None = None) -> Floats:
        """Resamples by datasets, of which only the `used` ones are drawn."""
        used = np.ones(len(self.panel), dtype=bool) if used is None else used
        if used.tobytes() not in self._weights:
            self._weights[used.tobytes()] = dataset_weights(self.panel, used)
        return self._weights[used.tobytes()]

    @property
    def weights_with_all(self) -> Floats:
        """The resamples of the datasets with truth, to each of which the others are added once."""
        return np.where(self.true > 0, self.weights(self.true > 0), 1)

    def share(self, protocol: str, part: str, whole: str, weights: Floats | None = None) -> Floats:
        """One measure as a share of another, averaged over diseases."""
        standings = self.standings
        weights = self.weights() if weights is None else weights
        counts = standings.counts(protocol, part), standings.counts(protocol, whole)
        measured = standings.answered(protocol) & standings.has(protocol, part)
        return only(measured, pooled_share(self.panel, weights, *counts))

    def share_of_true_sets(self, hits: Floats) -> Floats:
        """A count for each method and dataset, as a share of the true sets."""
        share = pooled_share(self.panel, self.weights(self.true > 0), hits, self.true)
        return only(self.answered, share)

    @property
    def merits(self) -> Floats:
        """Methods by datasets: one minus the mean relative rank of the true sets."""
        return 1 - ratio(self.observed("rank_sum"), self.true * self.sets)

    @cached_property
    def identification(self) -> Identified:
        return identified_scores(self.standings)

    def mean_of_planted(self, protocol: str, values: Floats) -> Floats:
        """The mean of a value for each case, in resamples of diseases or, with too few, of cases.

        Each case has its own labelling, set and genes, so on given datasets they are independent.
        """
        values = np.where(self.standings.answered(protocol)[:, None, None], values, np.nan)
        sums, counts = np.nansum(values, axis=-1), np.sum(~np.isnan(values), axis=-1)
        weights = self.weights(counts.any(axis=0))
        if len(weights) > 1:
            return pooled_share(self.panel, weights, sums, counts)
        datasets, places = np.nonzero(_any_known(self.standings.lists(protocol, "untouched"), 0))
        draws, by_case = resample(len(datasets), FEWEST_CASES), values[:, datasets, places]
        weight = count_weights(self.panel, counts)[:, datasets]
        return ratio(
            (np.nan_to_num(by_case) * weight) @ draws.T, (~np.isnan(by_case) * weight) @ draws.T
        )


@score("Identified")
def identified(scores: Scores) -> Floats:
    """How well the method tells experiments of different causes apart: 1 is perfect, and 0 is
    chance or a fixed ranking. It wins a comparison if an experiment's true pathway ranks above that
    of another cause. The score is wins minus losses, as a share of the comparisons. Experiments in
    which the method saw nothing significant are draws.
    """
    return scores.identification.cut


@score("Identified, uncut")
def identified_uncut(scores: Scores) -> Floats:
    """As Identified, but counting every experiment, significant or not. Many causes are studied in
    one tissue, so expression alone scores well above 0: compare with control-expression.
    """
    return scores.identification.uncut


@score("Found")
def found(scores: Scores) -> Floats:
    """The share of true pathways with q < 0.05, which is what an analyst would report."""
    return scores.share_of_true_sets(scores.observed("found"))


@score("Found elsewhere", "description")
def found_elsewhere(scores: Scores) -> Floats:
    """The share of the other causes' targets with q < 0.05. If it is near Found, the method calls
    everything.
    """
    standings, has_truth = scores.standings, scores.true > 0
    counts = (scores.observed(name) * has_truth for name in ("found_elsewhere", "elsewhere"))
    share = pooled_share(scores.panel, scores.weights(has_truth), *counts)
    return only(scores.answered & standings.has(scores.known, "elsewhere"), share)


@score("Sensitivity", per="known")
def tpr(scores: Scores, protocol: ProtocolRecord) -> Floats:
    """The true-positive rate (TPR): the share of true pathways with p < 0.05. Calling more of
    everything raises it, so read it beside Called.
    """
    if protocol.headline:
        return scores.share_of_true_sets(scores.observed("hits"))
    return scores.share(protocol.name, "hits", "true", scores.weights(scores.true > 0))


@score("Called", "description")
def called(scores: Scores) -> Floats:
    """The share of all pathways with p < 0.05 in the real data."""
    share = pooled_share(scores.panel, scores.weights(), scores.observed("called"), scores.sets)
    return only(scores.answered, share)


@score("FPR", "error", ".3f", per="null")
def fpr(scores: Scores, null: ProtocolRecord) -> Floats:
    """The false-positive rate: the share of p < 0.05 under a null."""
    counted = scores.standings.counts(null.name, "negatives")[0] > 0
    return scores.share(null.name, "called", "counted", scores.weights(counted))


@score("False alarms", "error")
def any_discovery(scores: Scores) -> Floats:
    """The share of null cases in which some pathway has q < 0.05, under the method's worst null.
    It should be at most 0.05.
    """
    nulls = scores.standings.nulls()
    return np.fmax.reduce([scores.share(each.name, "discovering", "answered") for each in nulls])


@score("Matched sensitivity")
def tpr_matched(scores: Scores) -> Floats:
    """Sensitivity at the cut that holds the method's false-positive rate to 0.05 under every null.
    No method gains here by being liberal.
    """
    standings = scores.standings
    cuts = strictest(standings, standings.thresholds)
    hits = np.sum(standings.lists(scores.known, "p") < cuts[..., None], axis=-1)
    return only(_any_known(cuts, axis=1), scores.share_of_true_sets(hits))


@score("G-mean")
def g_mean(scores: Scores) -> Floats:
    """The geometric mean of sensitivity and of one minus the false-positive rate under shuffled
    gene labels.
    """
    # Buzzao et al. take specificity from the first competitive null.
    null = scores.standings.nulls("competitive")[0].name
    rate = scores.share(null, "called", "counted", scores.weights_with_all)
    return np.sqrt(scores.share_of_true_sets(scores.observed("hits")) * (1 - rate))


@score("Rank score")
def rank_score(scores: Scores) -> Floats:
    """One minus the mean relative rank of the true pathways; the median over datasets. Chance
    gives 0.5, but favouring large or well-connected pathways can win it blind.
    """
    weights = scores.weights(scores.true > 0)
    return only(scores.answered, np.array([weighted_median(weights, x) for x in scores.merits]))


@score("Specific gain", number_format=".3f")
def specific_gain(scores: Scores) -> Floats:
    """How much higher a dataset's true pathways rank in its own result than in the results for
    other diseases. A fixed ordering gets exactly 0, and untested pathways lower it.
    """
    panel, has_truth = scores.panel, scores.true > 0
    own_weights = scores.weights(has_truth) * count_weights(panel, has_truth)
    other_weights = scores.weights_with_all * count_weights(
        panel, np.ones(len(panel)), pooled=False
    )
    unrelated = panel.same_collection & ~(panel.same_disease | panel.same_study)
    # Resamples by datasets: the total weight of the datasets that each is compared with.
    against = other_weights @ unrelated
    per_lead = np.nan_to_num(ratio(own_weights, against * scores.true * scores.sets))
    totals = np.zeros((len(scores.answered), len(own_weights)))
    for method, rows, tally in scores.standings.tallies_with(scores.known, "rank_sum"):
        own = slice(rows[0], rows[-1] + 1)
        ahead = other_weights[:, own] @ (_leads_of(tally, scores.known) * unrelated[own, own]).T
        totals[method] += np.einsum("ij,ij->i", per_lead[:, own], ahead)
    return only(scores.answered, ratio(totals, np.sum(own_weights * (against > 0), axis=1)))


def _leads_of(tally: Tally, known: str) -> Floats:
    measures = tally.measures[known]
    # A scorecard of version 1 has the leads, and not what they are made of.
    return measures["leads"] if "leads" in measures else leads(measures, tally.true_sets)


def leads(measures: Measures, true_sets: Ints) -> Floats:
    """[i, j]: how many more sets the true sets of dataset i beat in its own result than in j's.

    Whatever is untested counts against the method: a comparison that is missing in i is lost, and
    one that is missing in j alone is taken as won there.
    """
    # The counts are multiples of a half, so their sums are exact and equal orderings lead by 0.
    true, beaten = measures["is_true"].astype(float), measures["beaten"]
    tested = 1.0 - measures["untested"]
    n_tested = tested.sum(axis=1, keepdims=True)
    true_and_tested = true * tested[:, true_sets]
    true_in_both = true_and_tested @ tested[:, true_sets].T
    true_only_in_own = true_and_tested.sum(axis=1, keepdims=True) - true_in_both
    missing_in_other = n_tested - tested @ tested.T
    in_other = true @ beaten.T + true_in_both * missing_in_other + true_only_in_own * (n_tested - 1)
    return np.sum(beaten * true, axis=1)[:, None] - in_other


@score("Power", per="planted")
def power(scores: Scores, protocol: ProtocolRecord) -> Floats:
    """The share of planted pathways found, at the cut that holds the false-positive rate to 0.05
    under every null, or for a self-contained method under its own.
    """
    standings = scores.standings
    p = standings.lists(protocol.name, "p")
    cuts = power_thresholds(standings, standings.thresholds)
    detected = np.where(np.isnan(p), np.nan, p < cuts[..., None])
    return only(_any_known(cuts, axis=1), scores.mean_of_planted(protocol.name, detected))


@score("AUC", per="planted")
def auc(scores: Scores, protocol: ProtocolRecord) -> Floats:
    """The area under the receiver operating curve: the chance that a planted pathway has a smaller
    p-value than an untouched one. Chance gives 0.5.
    """
    wins, untouched = (scores.standings.lists(protocol.name, x) for x in ("wins", "untouched"))
    return scores.mean_of_planted(protocol.name, ratio(wins, untouched))


@score("Direction")
def direction(scores: Scores) -> Floats:
    """The share of targets whose statistic has the sign that the experiment implies, for methods
    that give a direction.
    """
    directed = scores.observed("directed")
    weights = scores.weights(directed.sum(axis=0) > 0)
    share = pooled_share(scores.panel, weights, scores.observed("right_way"), directed)
    return only(directed.sum(axis=1) > 0, share)


@score("Relevance")
def relevance(scores: Scores) -> Floats:
    """How well the ranking follows each pathway's known relevance to the disease, as a share of
    the best possible score.
    """
    shares = scores.observed("relevance")
    known = ~np.isnan(shares[0])
    mean = pooled_share(scores.panel, scores.weights(known), np.nan_to_num(shares), 1.0 * known)
    return only(scores.answered, mean)
