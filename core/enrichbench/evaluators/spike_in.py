"""Power and AUC where the truth is exact: the planted set is true, and untouched sets are false."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import dataset_weights, resample, say
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import p_value_counts, power_thresholds
from enrichbench.evaluators.tidy import grid, kept, ratio, stacked
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord

FACTORS = ("effect", "share", "direction", "size_class", "place")
KEYS = ["dataset", "replicate"]
FEWEST_CASES = 10


class Planted(NamedTuple):
    """A protocol's planted cases: their facts, and for each the true set and the false ones."""

    facts: pd.DataFrame
    true: Ints
    false: Bools


class Outcomes(NamedTuple):
    """How each method did on each planted case; methods by cases.

    `found` and `found_raw` are 1 or 0. All three are NaN where a method did not get the case.
    """

    found: Floats
    found_raw: Floats
    auc: Floats


def planted_cases(evidence: Evidence, protocol: ProtocolRecord) -> Planted:
    nothing = pd.DataFrame(columns=[*KEYS, "gene_set"])
    planted, touched = (
        evidence.context.get(protocol.column(x), nothing) for x in ("planted", "touched")
    )
    if protocol.headline and "place" in planted:
        # A folder may hold shifts in neighbours here, which only a network method could find.
        planted = kept(planted, planted["place"] == "members")
    true = evidence.sets.get_indexer(pd.Index(planted["gene_set"]))
    false = np.ones((len(planted), len(evidence.sets)), dtype=bool)
    false[np.arange(len(planted)), true] = False
    if len(touched):
        spoilt = touched.merge(planted[KEYS].assign(row=np.arange(len(planted))), on=KEYS)
        false[spoilt["row"], evidence.sets.get_indexer(pd.Index(spoilt["gene_set"]))] = False
    return Planted(planted, true, false)


def planted_p(evidence: Evidence, protocol: ProtocolRecord, method: str) -> tuple[Ints, Floats]:
    """The rows of the planted cases that a method got, and its p-values on them."""
    facts = evidence.once(planted_cases, protocol).facts
    row_of = {key: row for row, key in enumerate(facts[KEYS].itertuples(index=False, name=None))}
    rows: list[int] = []
    p: list[Floats] = [np.empty((0, len(evidence.sets)))]
    for block in evidence.blocks(method, protocol.name):
        rows += [row_of.get((block.dataset, each), -1) for each in block.replicates.tolist()]
        p.append(block.p)
    known = np.array(rows, dtype=int) >= 0
    return np.array(rows, dtype=int)[known], np.vstack(p)[known]


def _outcomes(evidence: Evidence, protocol: ProtocolRecord) -> Outcomes:
    facts, true, false = evidence.once(planted_cases, protocol)
    own, areas = np.full((2, len(evidence.methods), len(facts)), np.nan)
    for index in np.flatnonzero(p_value_counts(evidence, protocol.name) > 0):
        rows, p = planted_p(evidence, protocol, evidence.methods[index])
        mine = p[np.arange(len(p)), true[rows]][:, None]
        # A comparison with an untested set is lost, so that leaving sets out never pays.
        wins = np.sum(((mine < p) + (mine == p) / 2) * false[rows], axis=1)
        areas[index, rows] = ratio(wins, false[rows].sum(axis=1))
        own[index, rows] = np.nan_to_num(mine[:, 0], nan=np.inf)

    def below(cuts: Floats) -> Floats:
        return np.where(np.isnan(own) | np.isnan(cuts), np.nan, own < cuts)

    return Outcomes(below(evidence.once(power_thresholds)[:, None]), below(np.array(ALPHA)), areas)


def _sums(values: Floats, groups: Ints, size: int) -> tuple[Floats, Floats]:
    """The sum and the number of the defined values; each methods by groups."""
    members = (groups[:, None] == np.arange(size)).astype(float)
    return np.nan_to_num(values) @ members, ~np.isnan(values) @ members


def _resampled(evidence: Evidence, protocol: ProtocolRecord, values: Floats) -> Floats:
    """The mean of a value for each case, in resamples of diseases or, with too few, of cases.

    Each case has its own labelling, set and genes, so on given datasets they are independent.
    """
    facts = evidence.once(planted_cases, protocol).facts
    datasets = evidence.datasets.get_indexer(pd.Index(facts["dataset"]))
    counts = _sums(values, datasets, len(evidence.datasets))[1]
    draws = dataset_weights(evidence, counts.sum(axis=0) > 0)[:, datasets]
    if len(draws) == 1:
        draws = resample(len(datasets), FEWEST_CASES)
    each = say(evidence, counts)[:, datasets]
    return ratio((np.nan_to_num(values) * each) @ draws.T, (~np.isnan(values) * each) @ draws.T)


def power(evidence: Evidence, protocol: ProtocolRecord, sets: Bools | None = None) -> Floats:
    """Methods by resamples: the share of planted sets (among `sets`) found at matched FPR."""
    found = evidence.once(_outcomes, protocol).found
    if sets is not None:
        found = np.where(sets[evidence.once(planted_cases, protocol).true], found, np.nan)
    return _resampled(evidence, protocol, found)


def auc(evidence: Evidence, protocol: ProtocolRecord) -> Floats:
    """Methods by resamples: the mean share of untouched sets that the planted one beats."""
    return _resampled(evidence, protocol, evidence.once(_outcomes, protocol).auc)


@evaluator("planted")
def power_by_scenario(evidence: Evidence) -> pd.DataFrame:
    """Power and AUC at each level of each factor of the planting, over all levels of the others.

    Shifts in neighbours stand apart, as a level of `place`.
    """
    headline, parts = evidence.headline("planted"), []
    scenarios = [(headline, factor) for factor in FACTORS]
    scenarios += [(each, "place") for each in evidence.of_role("planted") if not each.headline]
    for protocol, factor in scenarios:
        facts = evidence.once(planted_cases, protocol).facts
        if factor not in facts:
            continue
        outcomes = evidence.once(_outcomes, protocol)
        codes, levels = pd.factorize(facts[factor], sort=True)
        names = [level if isinstance(level, str) else f"{level:g}" for level in levels]
        found, cases = _sums(outcomes.found_raw, codes, len(levels))
        table = grid(
            {"method": evidence.methods, "factor": [factor], "level": names},
            cases=cases.astype(int)[:, None],
            power=ratio(*_sums(outcomes.found, codes, len(levels)))[:, None],
            power_raw=ratio(found, cases)[:, None],
            auc=ratio(*_sums(outcomes.auc, codes, len(levels)))[:, None],
        )
        parts.append(kept(table, table["cases"] > 0))
    return stacked(parts)
