"""Power and AUC where the truth is exact: the planted set is true, and untouched sets are false."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import dataset_weights, pooled_share
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import matched_thresholds, p_value_counts
from enrichbench.evaluators.tidy import grid, kept, ratio, stacked
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord

FACTORS = ("effect", "share", "direction", "place", "size_class")


class Outcomes(NamedTuple):
    """How each method did on each planted case, which `dataset` and `gene_set` identify.

    `found` and `found_raw` are 1 or 0. All three are NaN where a method did not get the case.
    """

    dataset: Ints
    gene_set: Ints
    found: Floats
    found_raw: Floats
    auc: Floats


def _outcomes(evidence: Evidence, protocol: ProtocolRecord) -> Outcomes:
    keys = ["dataset", "replicate"]
    nothing = pd.DataFrame(columns=[*keys, "gene_set"])
    planted, touched = (
        evidence.context.get(protocol.column(x), nothing) for x in ("planted", "touched")
    )
    row_of = {key: row for row, key in enumerate(zip(*(planted[k] for k in keys), strict=True))}
    true = evidence.sets.get_indexer(pd.Index(planted["gene_set"]))
    false = np.ones((len(planted), len(evidence.sets)), dtype=bool)
    false[np.arange(len(planted)), true] = False
    if len(touched):
        spoilt = touched.merge(planted[keys].assign(row=np.arange(len(planted))), on=keys)
        false[spoilt["row"], evidence.sets.get_indexer(pd.Index(spoilt["gene_set"]))] = False

    own, areas = np.full((2, len(evidence.methods), len(planted)), np.nan)
    for index in np.flatnonzero(p_value_counts(evidence, protocol.name) > 0):
        for dataset, replicates, p in evidence.blocks(evidence.methods[index], protocol.name):
            rows = np.array([row_of.get((dataset, each), -1) for each in replicates.tolist()])
            p, rows = np.where(np.isnan(p), np.inf, p)[rows >= 0], rows[rows >= 0]
            own[index, rows] = p[np.arange(len(p)), true[rows]]
            mine = own[index, rows][:, None]
            wins = np.sum(((mine < p) + (mine == p) / 2) * false[rows], axis=1)
            areas[index, rows] = ratio(wins, false[rows].sum(axis=1))

    def below(cuts: Floats) -> Floats:
        return np.where(np.isnan(own) | np.isnan(cuts), np.nan, own < cuts)

    matched = below(evidence.once(matched_thresholds)[:, None])
    datasets = evidence.datasets.get_indexer(pd.Index(planted["dataset"]))
    return Outcomes(datasets, true, matched, below(np.array(ALPHA)), areas)


def _sums(values: Floats, groups: Ints, size: int) -> tuple[Floats, Floats]:
    """The sum and the number of the defined values; each methods by groups."""
    members = (groups[:, None] == np.arange(size)).astype(float)
    return np.nan_to_num(values) @ members, ~np.isnan(values) @ members


def _resampled(
    evidence: Evidence, outcomes: Outcomes, values: Floats, sets: Bools | None = None
) -> Floats:
    if sets is not None:
        values = np.where(sets[outcomes.gene_set], values, np.nan)
    sums, counts = _sums(values, outcomes.dataset, len(evidence.datasets))
    return pooled_share(dataset_weights(evidence, counts.sum(axis=0) > 0), sums, counts)


def power(evidence: Evidence, protocol: ProtocolRecord, sets: Bools | None = None) -> Floats:
    """Methods by resamples: the share of planted sets (among `sets`) found at matched FPR."""
    outcomes = evidence.once(_outcomes, protocol)
    return _resampled(evidence, outcomes, outcomes.found, sets)


def auc(evidence: Evidence, protocol: ProtocolRecord) -> Floats:
    """Methods by resamples: the mean share of untouched sets that the planted one beats."""
    outcomes = evidence.once(_outcomes, protocol)
    return _resampled(evidence, outcomes, outcomes.auc)


@evaluator("planted")
def power_by_scenario(evidence: Evidence) -> pd.DataFrame:
    """Power and AUC at each level of each factor of the planting, over all levels of the others."""
    if "planted" not in evidence.context:
        return pd.DataFrame()
    outcomes, parts = evidence.once(_outcomes, evidence.headline("planted")), []
    for factor in FACTORS:
        codes, levels = pd.factorize(evidence.context["planted"][factor], sort=True)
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
