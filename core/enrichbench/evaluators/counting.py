"""From a collection's p-values to each method's figures on each dataset."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import null_summary
from enrichbench.evaluators.observed import directions, discoveries, leads, observed_ranks
from enrichbench.evaluators.relevance import relevance_shares
from enrichbench.evaluators.spike_in import planted_cases, planted_outcomes
from enrichbench.evaluators.standings import UNTESTED, Standings, Tally
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord

Figures = dict[str, Floats]
# P-values that agree to this many digits are tied, so that no processor's last bit decides.
DIGITS = 7
TIED = 1 + 10.0 ** (1 - DIGITS)


def standings_of(evidence: Evidence) -> Standings:
    return evidence.once(_usual)


def _usual(evidence: Evidence) -> Standings:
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
    true, known = true & kept, evidence.headline("known").name
    figures: dict[str, Figures] = defaultdict(dict)
    for name, effort in evidence.once(_effort).items():
        figures[name] |= effort
    figures[known] |= _observed(among, true[:, kept]) | {"relevance": relevance_shares(evidence)}
    if (ways := evidence.once(directions))[1].any():
        figures[known] |= {"right_way": ways[0], "directed": ways[1]}
    ran = [each for each in evidence.records if each.name in evidence.protocols]
    for each in ran:
        if each in evidence.nulls():
            figures[each.name] |= _null(evidence, each.name, negatives(evidence, true) & kept)
        elif each.role == "planted":
            figures[each.name] |= _planted(evidence, each, kept)
        elif each.role == "known" and not each.headline:
            figures[each.name] |= _further(evidence, each.name, true)
    tallies = []
    for index in range(len(evidence.methods)):
        own = {
            each.name: {name: x[index] for name, x in figures[each.name].items()} for each in ran
        }
        nulls = [each.name for each in ran if each in evidence.nulls()]
        given = None if cuts is None else cuts[index]
        tallies.append([_with_tails(evidence, evidence.methods[index], own, nulls, given)])
    names = [each.name for each in ran]
    return Standings(
        evidence.contestants, among.panel, tallies, evidence.records, names, evidence.scoring
    )


def negatives(evidence: Evidence, true: Bools) -> Bools:
    """The sets that the false-positive rate counts in each dataset's null cases."""
    return true if evidence.scoring.null_on_true_sets else np.ones_like(true)


def _for_all(evidence: Evidence, values: Floats | Ints) -> Floats:
    return np.broadcast_to(values, (len(evidence.methods), *values.shape))


def _effort(evidence: Evidence) -> dict[str, Figures]:
    found: dict[str, Figures] = {}
    for protocol, cases in evidence.context["cases"].groupby("protocol"):
        marks = {
            "cases": np.ones(len(cases)),
            "tested": cases["tested"],
            "skipped": cases["status"] == "skipped",
            "failed": ~cases["status"].isin(["ok", "skipped"]),
            "timed": cases["cpu_seconds"].notna(),
            "cpu_seconds": cases["cpu_seconds"].fillna(0),
        }
        # The cases of a pool belong to no dataset, and are counted with the first.
        rows = np.maximum(evidence.datasets.get_indexer(pd.Index(cases["dataset"])), 0)
        at = pd.Index(evidence.methods).get_indexer(pd.Index(cases["method"])), rows
        sums = np.zeros((len(evidence.methods), len(evidence.datasets), len(marks)))
        np.add.at(sums, at, np.array(list(marks.values()), dtype=float).T)
        found[str(protocol)] = dict(zip(marks, np.moveaxis(sums.round(5), 2, 0), strict=True))
    return found


def _by_dataset(values: Floats, datasets: Ints, size: int) -> Floats:
    """Methods by items, as methods by datasets by each one's items in order, and then NaN."""
    places = pd.Series(datasets).groupby(datasets).cumcount().to_numpy()
    spread = np.full((len(values), size, places.max(initial=-1) + 1), np.nan)
    spread[:, datasets, places] = values
    return spread


def _rounded(p: Floats) -> Floats:
    return np.array([float(f"{x:.{DIGITS}g}") for x in p.flat]).reshape(p.shape)


def _observed(evidence: Evidence, true: Bools) -> Figures:
    p, (datasets, sets) = evidence.observed, np.nonzero(true)
    own = _rounded(np.nan_to_num(p[:, datasets, sets], nan=UNTESTED))
    return {
        "true": _for_all(evidence, true.sum(axis=1)),
        "hits": np.sum((p < ALPHA) & true, axis=-1),
        "found": np.sum(discoveries(p) & true, axis=-1),
        "called": np.sum(p < ALPHA, axis=-1),
        "rank_sum": np.sum(evidence.once(observed_ranks) * true, axis=-1),
        "leads": np.array([leads(each, true) for each in evidence.ordering]),
        "p": _by_dataset(own, datasets, len(true)),
    }


def _further(evidence: Evidence, protocol: str, true: Bools) -> Figures:
    hits, owed = np.zeros((2, len(evidence.methods), len(evidence.datasets)))
    for index, method in enumerate(evidence.methods):
        for dataset, _, p in evidence.blocks(method, protocol):
            own = p[:, true[at := evidence.datasets.get_loc(dataset)]]
            hits[index, at], owed[index, at] = np.sum(own < ALPHA), own.size
    return {"hits": hits, "true": owed}


def _null(evidence: Evidence, protocol: str, counted: Bools) -> Figures:
    summary = evidence.once(null_summary, protocol)
    return {
        "negatives": _for_all(evidence, counted.sum(axis=1)),
        "called": np.sum(summary.called * counted, axis=-1),
        "counted": np.sum(summary.tested * counted, axis=-1),
        "answered": summary.cases * 1.0,
        "discovering": summary.discovering * 1.0,
    }


def _planted(evidence: Evidence, protocol: ProtocolRecord, kept: Bools) -> Figures:
    facts, true, false = evidence.once(planted_cases, protocol)
    p, wins = evidence.once(planted_outcomes, protocol)
    datasets = evidence.datasets.get_indexer(pd.Index(facts["dataset"]))
    figures = {
        "p": _rounded(np.where(kept[true], p, np.nan)),
        "wins": wins,
        "untouched": _for_all(evidence, false.sum(axis=1)),
    }
    return {name: _by_dataset(x, datasets, len(evidence.datasets)) for name, x in figures.items()}


def _with_tails(
    evidence: Evidence,
    method: str,
    figures: dict[str, Figures],
    nulls: list[str],
    cuts: Floats | None,
) -> Tally:
    p = np.concatenate([[], *(own["p"].ravel() for own in figures.values() if "p" in own)])
    every, useful = np.unique(p[p < UNTESTED]) if cuts is None else cuts, 0
    for name in nulls:
        below = figures[name]["below"] = np.zeros((len(evidence.datasets), len(every)))
        for dataset, _, null in evidence.blocks(method, name) if len(every) else ():
            at = evidence.datasets.get_loc(dataset)
            below[at] = np.searchsorted(np.sort(null, axis=None), every * TIED, "right")
        tested = figures[name]["tested"][:, None]
        useful = max(useful, np.any((below <= ALPHA * tested) & (tested > 0), axis=0).sum())
    # A cut that is too lax for each dataset is so for any choice of them. One such is enough.
    last = useful + 1 if cuts is None else None
    for name in nulls:
        figures[name]["below"] = figures[name]["below"][:, :last]
    return Tally(figures, every[:last])
