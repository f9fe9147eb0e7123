"""The leaderboard's scores. Each is an array of methods by resamples; see `dataset_weights`."""

import numpy as np

from enrichbench.evaluators.bootstrap import dataset_weights, pooled_share, say, weighted_median
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import matched_thresholds, null_summary, p_value_counts
from enrichbench.evaluators.rank_tests import ranks
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import ALPHA, Bools, Floats
from enrichbench.stats.adjust import benjamini_hochberg


def has_truth(true: Bools) -> Bools:
    return true.sum(axis=1) > 0


def only(methods: Bools, score: Floats) -> Floats:
    """The score of these methods, and NaN for the rest."""
    return np.where(methods[:, None], score, np.nan)


def observed_ranks(evidence: Evidence, ties: str = "average") -> Floats:
    """Each set's rank by observed p-value, with missing ones last; methods by datasets by sets."""
    p = evidence.observed
    return ranks(np.nan_to_num(p, nan=1) if evidence.scoring.missing_as_one else p, ties)


def true_positive_rate(evidence: Evidence, true: Bools, cuts: Floats | None = None) -> Floats:
    cuts = np.full(len(evidence.methods), ALPHA) if cuts is None else cuts
    called = evidence.observed < cuts[:, None, None]
    return only(~np.isnan(cuts), _share_of_truths(evidence, called, true))


def discoveries(p: Floats) -> Bools:
    """The sets with q < ALPHA. Untested ones count as tests, or omitting sets would earn calls."""
    return benjamini_hochberg(np.nan_to_num(p, nan=1)) < ALPHA


def _share_of_truths(evidence: Evidence, called: Bools, true: Bools) -> Floats:
    weights, hits = dataset_weights(evidence, has_truth(true)), np.sum(called & true, axis=-1)
    return only(evidence.answered, pooled_share(evidence, weights, hits, true.sum(axis=1)))


def share_called(evidence: Evidence) -> Floats:
    called = np.sum(evidence.observed < ALPHA, axis=-1)
    totals = np.full(len(evidence.datasets), len(evidence.sets))
    weights = dataset_weights(evidence)
    return only(evidence.answered, pooled_share(evidence, weights, called, totals))


def negatives(evidence: Evidence, true: Bools) -> Bools:
    """The sets that the false-positive rate counts in each dataset's null cases."""
    return true if evidence.scoring.null_on_true_sets else np.ones_like(true)


def null_calls(evidence: Evidence, protocol: str, counted: Bools) -> tuple[Floats, Floats]:
    """The numbers of null p-values below ALPHA, and in all; each methods by datasets."""
    summary = evidence.once(null_summary, protocol)
    return np.sum(summary.called * counted, axis=-1), np.sum(summary.tested * counted, axis=-1)


def competitive_calls(evidence: Evidence, counted: Bools) -> tuple[Floats, Floats]:
    """`null_calls` under the first competitive null, which is the one that Buzzao et al. use."""
    return null_calls(evidence, evidence.nulls("competitive")[0].name, counted)


def false_positive_rate(evidence: Evidence, protocol: str, counted: Bools) -> Floats:
    weights = dataset_weights(evidence, has_truth(counted))
    return pooled_share(evidence, weights, *null_calls(evidence, protocol, counted))


def any_discovery(evidence: Evidence, protocol: str) -> Floats:
    """The share of a null's cases in which some set has q < ALPHA."""
    summary = evidence.once(null_summary, protocol)
    weights = dataset_weights(evidence)
    return pooled_share(evidence, weights, summary.discovering, summary.cases)


def g_mean(evidence: Evidence, true: Bools, counted: Bools) -> Floats:
    """The geometric mean of sensitivity and of specificity under the competitive null."""
    calls = competitive_calls(evidence, counted)
    rate = pooled_share(evidence, _with_the_rest(evidence, true), *calls)
    return np.sqrt(true_positive_rate(evidence, true) * (1 - rate))


def _with_the_rest(evidence: Evidence, true: Bools) -> Floats:
    """The resamples of the datasets with truth, to each of which the others are added once."""
    return np.where(has_truth(true), dataset_weights(evidence, has_truth(true)), 1)


def leads(p: Floats, true: Bools) -> Floats:
    """[i, j]: how many more sets a true set of i beats in its own result than in that of j.

    Whatever is untested counts against the method: a comparison that is missing in i is lost, and
    one that is missing in j alone is taken as won there.
    """
    tested = ~np.isnan(p)
    counts, mask, own = tested.sum(axis=1), tested.astype(float), true & tested
    # Ranks are multiples of a half, so their sums are exact and equal orderings lead by exactly 0.
    beaten = np.where(tested, counts[:, None] - ranks(p), 0)
    in_both, missing_in_other = own @ mask.T, counts[:, None] - mask @ mask.T
    only_own = own.sum(axis=1, keepdims=True) - in_both
    there = true @ beaten.T + in_both * missing_in_other + only_own * (counts[:, None] - 1)
    return (np.sum(beaten * true, axis=1)[:, None] - there) / np.maximum(true.sum(axis=1), 1)[
        :, None
    ]


def own_merit(evidence: Evidence, true: Bools) -> Floats:
    """Methods by datasets: one minus the mean relative rank of the true sets."""
    return 1 - ratio(
        np.sum(evidence.once(observed_ranks) * true, axis=-1), true.sum(axis=1) * true.shape[1]
    )


def rank_score(evidence: Evidence, true: Bools) -> Floats:
    """The published score: the median over datasets of the true sets' mean merit."""
    weights = dataset_weights(evidence, has_truth(true))
    medians = [weighted_median(weights, merits) for merits in own_merit(evidence, true)]
    return only(evidence.answered, np.array(medians))


def specific_gain(evidence: Evidence, true: Bools) -> Floats:
    """How much better true sets rank in their own dataset than in unrelated ones."""
    weights = dataset_weights(evidence, has_truth(true)) * say(evidence, has_truth(true))
    compared = _with_the_rest(evidence, true) * say(evidence, np.ones(len(true)))
    others = ~(evidence.same_disease | evidence.same_study)
    against = compared @ others
    drawn = np.nan_to_num(ratio(weights, against))
    ahead = (leads(p, true) * others for p in evidence.observed)
    totals = [np.sum(drawn * (compared @ lead.T), axis=1) for lead in ahead]
    gain = ratio(totals, np.sum(weights * (against > 0), axis=1) * true.shape[1])
    return only(evidence.answered, gain)


def other_sensitivities(evidence: Evidence, true: Bools) -> dict[str, Floats]:
    """The share of true sets called under each further protocol in which the truth is known."""
    rates, weights = {}, dataset_weights(evidence, has_truth(true))
    for each in (each for each in evidence.of_role("known") if not each.headline):
        found, owed = np.zeros((2, len(evidence.methods), len(evidence.datasets)))
        for index, method in enumerate(evidence.methods):
            for dataset, _, p in evidence.blocks(method, each.name):
                own = p[:, true[at := evidence.datasets.get_loc(dataset)]]
                found[index, at], owed[index, at] = np.sum(own < ALPHA), own.size
        answered = p_value_counts(evidence, each.name) > 0
        rates[each.column("tpr")] = only(answered, pooled_share(evidence, weights, found, owed))
    return rates


def scores_against(
    evidence: Evidence, true: Bools, among: Evidence | None = None
) -> dict[str, Floats]:
    """The scores that depend on which sets are taken as true.

    `among` is the same evidence on fewer sets, which are then the only ones counted and ranked.
    """
    among = among or evidence
    kept = evidence.sets.isin(among.sets)
    true = true & kept
    counted = negatives(evidence, true) & kept
    return {
        "tpr": true_positive_rate(evidence, true),
        "found": _share_of_truths(among, discoveries(among.observed), true[:, kept]),
        "called": share_called(among),
        **{
            x.column("fpr"): false_positive_rate(evidence, x.name, counted)
            for x in evidence.nulls()
        },
        "g_mean": g_mean(evidence, true, counted),
        "rank_score": rank_score(among, true[:, kept]),
        "specific_gain": specific_gain(among, true[:, kept]),
        "tpr_matched": true_positive_rate(evidence, true, evidence.once(matched_thresholds)),
    }
