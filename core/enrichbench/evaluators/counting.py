"""From a collection's p-values to each method's tally of measures."""

from collections.abc import Sequence

import numpy as np

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.measures import (
    annotation_measures,
    effort_measures,
    known_measures,
    null_measures,
    observed_measures,
    planted_measures,
)
from enrichbench.evaluators.standings import Measures, Standings, Tally
from enrichbench.evaluators.thresholds import UNTESTED, counts_up_to
from enrichbench.model import ALPHA, Bools, Floats


def standings_of(evidence: Evidence) -> Standings:
    """The standings under the run's own rules, computed once for all evaluators."""
    return evidence.once(_under_own_rules)


def _under_own_rules(evidence: Evidence) -> Standings:
    return count(evidence, evidence.true())


def count(
    evidence: Evidence,
    true: Bools,
    among: Evidence | None = None,
    cuts: Sequence[Floats] | None = None,
) -> Standings:
    """The standings if these sets are the true ones. `cuts` replace each method's own.

    `among` is the same evidence on fewer sets, which are then the only ones counted and ranked.
    """
    among = among or evidence
    kept = evidence.sets.isin(among.sets)
    true = true & kept
    true_sets = np.flatnonzero(among.suite_true_sets | true[:, kept].any(axis=0))
    negatives = true if evidence.scoring.null_on_true_sets else np.broadcast_to(kept, true.shape)

    ran = [each for each in evidence.records if each.name in evidence.protocols]
    nulls = [each.name for each in ran if each in evidence.nulls()]
    measures = {each.name: dict(evidence.once(effort_measures)[each.name]) for each in ran}
    for protocol in ran:
        own = measures[protocol.name]
        if protocol.name in nulls:
            own |= null_measures(evidence, protocol.name, negatives)
        elif protocol.role == "planted":
            own |= planted_measures(evidence, protocol, kept)
        elif protocol.role == "known" and protocol.headline:
            own |= observed_measures(among, true[:, kept], true_sets)
            own |= annotation_measures(evidence)
        elif protocol.role == "known":
            own |= known_measures(evidence, protocol.name, true)

    tallies = []
    for index, method in enumerate(evidence.methods):
        of_method = {
            protocol: {name: values[index] for name, values in own.items()}
            for protocol, own in measures.items()
        }
        own_cuts = distinct_p(of_method) if cuts is None else cuts[index]
        for null in nulls:
            of_method[null]["below"] = _below(evidence, method, null, own_cuts)
        tally = Tally(of_method, own_cuts, true_sets)
        tallies.append([_without_lax_cuts(tally) if cuts is None else tally])
    names = [each.name for each in ran]
    return Standings(
        evidence.contestants, among.panel, tallies, evidence.records, names, evidence.scoring
    )


def distinct_p(measures: dict[str, Measures]) -> Floats:
    """The distinct p-values of all the sets that one method should find, in rising order."""
    p = np.concatenate([[], *(own["p"].ravel() for own in measures.values() if "p" in own)])
    return np.unique(p[p < UNTESTED])


def _below(evidence: Evidence, method: str, null: str, cuts: Floats) -> Floats:
    below = np.zeros((len(evidence.datasets), len(cuts)))
    if len(cuts):
        for dataset, _, p in evidence.blocks(method, null):
            below[evidence.datasets.get_loc(dataset)] = counts_up_to(p, cuts)
    return below


def cuts_needed(measures: dict[str, Measures]) -> int:
    """How many of the smallest cuts can matter.

    A cut that is too lax for every dataset under every null is too lax for any choice of them, so
    only the first such cut is needed.
    """
    strict_enough = 0
    for own in measures.values():
        if "below" in own:
            tested = own["tested"][:, None]
            holds = (own["below"] <= ALPHA * tested) & (tested > 0)
            strict_enough = max(strict_enough, int(holds.any(axis=0).sum()))
    return strict_enough + 1


def _without_lax_cuts(tally: Tally) -> Tally:
    needed = cuts_needed(tally.measures)
    measures = {
        protocol: own | {"below": own["below"][:, :needed]} if "below" in own else own
        for protocol, own in tally.measures.items()
    }
    return Tally(measures, tally.cuts[:needed], tally.true_sets)
