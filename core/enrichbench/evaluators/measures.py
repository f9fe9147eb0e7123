"""The measures: what is counted for each method on each dataset, and kept in a scorecard.

Each belongs to one dataset, so that `verify` can compute it again from that dataset alone. To add
one, list it in `MEASURES` and return it from the function for its role of protocol.
"""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import null_summary
from enrichbench.evaluators.observed import (
    directions,
    discoveries,
    observed_ranks,
    sets_beaten,
    smallest_p,
)
from enrichbench.evaluators.relevance import relevance_shares
from enrichbench.evaluators.spike_in import planted_cases, planted_outcomes
from enrichbench.evaluators.standings import Measures
from enrichbench.evaluators.thresholds import UNTESTED, rounded
from enrichbench.evaluators.tidy import by_dataset
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord

MOST_CASES, MOST_SECONDS = 10**7, 10**9


class Measure(NamedTuple):
    """How a measure is stored, and the bounds that a scorecard's values must keep.

    Attributes
    ----------
    most
        The largest possible value for each dataset, given the protocol's other measures and the
        number of `sets`. The smallest is always 0.
    columns
        What a dataset has a value for: `one` value, a `list` of any length, each of the tally's
        `true_sets` or `cuts`, or each of the collection's `sets`.
    step
        All values are multiples of this. If it is 0, they may be any number, or missing.
    verified
        Whether computing it again gives the same value.
    """

    most: Callable[[Mapping[str, Floats]], Floats | float]
    columns: Literal["one", "list", "true_sets", "sets", "cuts"] = "one"
    step: float = 1
    verified: bool = True


MEASURES = {
    # Every protocol: its cases, those without a result, and the p-values of all the rest.
    "cases": Measure(lambda own: MOST_CASES),
    "skipped": Measure(lambda own: own["cases"]),
    "failed": Measure(lambda own: own["cases"] - own["skipped"]),
    "tested": Measure(lambda own: own["cases"] * own["sets"]),
    # The cases that were timed and their CPU seconds, and the same of those that ran alone.
    "timed": Measure(lambda own: own["cases"]),
    "cpu_seconds": Measure(lambda own: MOST_SECONDS, step=0, verified=False),
    "timed_alone": Measure(lambda own: own["timed"], verified=False),
    "cpu_seconds_alone": Measure(lambda own: own["cpu_seconds"], step=0, verified=False),
    # The p-values below 0.05. Under a null, only those of the `negatives` are counted.
    "called": Measure(lambda own: own.get("counted", own["tested"])),
    # The p-value of each set that should be found.
    "p": Measure(lambda own: UNTESTED, "list", step=0),
    # The smallest p-value among the suite's targets, in each case.
    "smallest_p": Measure(lambda own: 1, "list", step=0),
    # Known truth: the true sets, those with p < 0.05 and with q < 0.05, and their summed ranks.
    "true": Measure(lambda own: own["cases"] * own["sets"]),
    "hits": Measure(lambda own: own["true"]),
    "found": Measure(lambda own: own["hits"]),
    "rank_sum": Measure(lambda own: own["true"] * own["sets"], step=0.5),
    "relevance": Measure(lambda own: 1 + 1e-9, step=0),
    # The targets whose direction is known, and those whose statistic goes that way.
    "directed": Measure(lambda own: own["true"]),
    "right_way": Measure(lambda own: own["directed"]),
    # The suite's targets with q < 0.05; the other causes' targets, and those of them with q < 0.05.
    "targets_found": Measure(lambda own: own["called"]),
    "elsewhere": Measure(lambda own: own["sets"]),
    "found_elsewhere": Measure(lambda own: np.minimum(own["elsewhere"], own["targets_found"])),
    # For each of the suite's true sets: whether it is true here, is a target here, and has a
    # measured gene here, and how many tested sets rank behind it.
    "is_true": Measure(lambda own: 1, "true_sets"),
    "is_target": Measure(lambda own: 1, "true_sets"),
    "testable": Measure(lambda own: 1, "true_sets"),
    "beaten": Measure(lambda own: own["sets"], "true_sets", step=0.5),
    # Which sets have no rank, and how many are tied for the last with p = 1.
    "untested": Measure(lambda own: 1, "sets"),
    "at_one": Measure(lambda own: own["tested"]),
    # Nulls: the sets that count, their p-values, and all p-values up to each cut.
    "negatives": Measure(lambda own: own["sets"]),
    "counted": Measure(lambda own: own["cases"] * own["negatives"]),
    "below": Measure(lambda own: own["tested"], "cuts"),
    # The cases with any p-value, with any q < 0.05, and with any among the suite's targets alone.
    "answered": Measure(lambda own: own["cases"]),
    "discovering": Measure(lambda own: own["answered"]),
    "discovering_targets": Measure(lambda own: own["answered"]),
    # Planted truth: each case's sets without a planted gene, and those that the planted set beats.
    "untouched": Measure(lambda own: own["sets"], "list", step=0),
    "wins": Measure(lambda own: own["untouched"], "list", step=0),
    # The p-values of all cases' untouched sets, and those below 0.05.
    "untouched_tested": Measure(lambda own: own["tested"]),
    "untouched_called": Measure(lambda own: own["untouched_tested"]),
}


def _for_each_method(evidence: Evidence, values: Floats | Ints | Bools) -> Floats:
    return np.broadcast_to(values, (len(evidence.methods), *values.shape))


def effort_measures(evidence: Evidence) -> dict[str, Measures]:
    """Each protocol's counts of cases and their times, as methods by datasets."""
    found: dict[str, Measures] = {}
    every = evidence.context["cases"].assign(alone=evidence.ran_alone)
    for protocol, cases in every.groupby("protocol"):
        timed, seconds = cases["cpu_seconds"].notna(), cases["cpu_seconds"].fillna(0)
        terms = {
            "cases": np.ones(len(cases)),
            "tested": cases["tested"],
            "skipped": cases["status"] == "skipped",
            "failed": ~cases["status"].isin(["ok", "skipped"]),
            "timed": timed,
            "cpu_seconds": seconds,
            "timed_alone": timed & cases["alone"],
            "cpu_seconds_alone": seconds.where(cases["alone"], 0),
        }
        methods = pd.Index(evidence.methods).get_indexer(pd.Index(cases["method"]))
        # The cases of a pool belong to no dataset, and are counted with the first.
        datasets = np.maximum(evidence.datasets.get_indexer(pd.Index(cases["dataset"])), 0)
        sums = np.zeros((len(evidence.methods), len(evidence.datasets), len(terms)))
        np.add.at(sums, (methods, datasets), np.array(list(terms.values()), dtype=float).T)
        found[str(protocol)] = dict(zip(terms, np.moveaxis(sums.round(5), 2, 0), strict=True))
    return found


def observed_measures(evidence: Evidence, true: Bools, true_sets: Ints) -> Measures:
    """The measures on the real data. `true` is datasets by sets."""
    p, ordering = evidence.observed, evidence.ordering
    discovered, targets = discoveries(p), evidence.suite_targets
    elsewhere = targets & ~evidence.targets_of_cause
    datasets, sets = np.nonzero(true)
    true_p = rounded(np.nan_to_num(p[:, datasets, sets], nan=UNTESTED))
    return {
        "true": _for_each_method(evidence, true.sum(axis=1)),
        "hits": np.sum((p < ALPHA) & true, axis=-1),
        "found": np.sum(discovered & true, axis=-1),
        "called": np.sum(p < ALPHA, axis=-1),
        "rank_sum": np.sum(evidence.once(observed_ranks) * true, axis=-1),
        "p": by_dataset(true_p, datasets, len(true)),
        "smallest_p": rounded(smallest_p(p, targets))[..., None],
        "targets_found": np.sum(discovered & targets, axis=-1),
        "elsewhere": _for_each_method(evidence, elsewhere.sum(axis=1)),
        "found_elsewhere": np.sum(discovered & elsewhere, axis=-1),
        "is_true": _for_each_method(evidence, true[:, true_sets]),
        "is_target": _for_each_method(evidence, evidence.targets[:, true_sets]),
        "testable": _for_each_method(evidence, evidence.testable[:, true_sets]),
        "beaten": evidence.once(sets_beaten)[..., true_sets],
        "untested": np.isnan(ordering).astype(np.uint8),
        "at_one": np.sum(ordering == 1, axis=-1),
    }


def annotation_measures(evidence: Evidence) -> Measures:
    """The measures on the real data that need relevance scores, or the targets' directions."""
    measures = {"relevance": relevance_shares(evidence)}
    right_way, directed = evidence.once(directions)
    if directed.any():
        measures |= {"right_way": right_way, "directed": directed}
    return measures


def known_measures(evidence: Evidence, protocol: str, true: Bools) -> Measures:
    """The measures of a plugin's protocol under which the suite's truth still holds."""
    hits, true_count = np.zeros((2, len(evidence.methods), len(evidence.datasets)))
    for index, method in enumerate(evidence.methods):
        for dataset, _, p in evidence.blocks(method, protocol):
            row = evidence.datasets.get_loc(dataset)
            true_p = p[:, true[row]]
            hits[index, row], true_count[index, row] = np.sum(true_p < ALPHA), true_p.size
    return {"hits": hits, "true": true_count}


def null_measures(evidence: Evidence, protocol: str, negatives: Bools) -> Measures:
    """The measures under a null. `negatives` are the sets that its rate counts in each dataset."""
    summary = evidence.once(null_summary, protocol)
    return {
        "negatives": _for_each_method(evidence, negatives.sum(axis=1)),
        "called": np.sum(summary.called * negatives, axis=-1),
        "counted": np.sum(summary.tested * negatives, axis=-1),
        "answered": summary.cases.astype(float),
        "discovering": summary.discovering.astype(float),
        "discovering_targets": summary.discovering_targets.astype(float),
        "smallest_p": summary.smallest_p,
    }


def planted_measures(evidence: Evidence, protocol: ProtocolRecord, kept: Bools) -> Measures:
    """The measures where a shift was planted. Only cases planted in a `kept` set have a `p`."""
    facts, true, false = evidence.once(planted_cases, protocol)
    outcomes = evidence.once(planted_outcomes, protocol)
    datasets = evidence.datasets.get_indexer(pd.Index(facts["dataset"]))

    def listed(values: Floats) -> Floats:
        return by_dataset(values, datasets, len(evidence.datasets))

    return {
        "p": listed(rounded(np.where(kept[true], outcomes.p, np.nan))),
        "wins": listed(outcomes.wins),
        "untouched": listed(_for_each_method(evidence, false.sum(axis=1))),
        "untouched_tested": np.nansum(listed(outcomes.untouched_tested), axis=-1),
        "untouched_called": np.nansum(listed(outcomes.untouched_called), axis=-1),
    }
