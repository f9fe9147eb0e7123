"""Power and AUC where the truth is exact: the planted set is true, and untouched sets are false."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Blocks, Evidence
from enrichbench.evaluators.null_summary import null_thresholds, p_value_counts
from enrichbench.evaluators.standings import UNTESTED
from enrichbench.evaluators.thresholds import power_thresholds
from enrichbench.evaluators.tidy import grid, kept, ratio, stacked
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord

FACTORS = ("effect", "share", "direction", "size_class", "place")
KEYS = ["dataset", "replicate"]


class Planted(NamedTuple):
    """A protocol's planted cases: their facts, and for each the true set and the false ones."""

    facts: pd.DataFrame
    true: Ints
    false: Bools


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


def planted_p(
    evidence: Evidence, protocol: ProtocolRecord, method: str, blocks: Blocks | None = None
) -> tuple[Ints, Floats]:
    """The rows of the planted cases that a method got, and its p-values or other `blocks`."""
    facts = evidence.once(planted_cases, protocol).facts
    row_of = {key: row for row, key in enumerate(facts[KEYS].itertuples(index=False, name=None))}
    rows: list[int] = []
    p: list[Floats] = [np.empty((0, len(evidence.sets)))]
    for block in (blocks or evidence.blocks)(method, protocol.name):
        rows += [row_of.get((block.dataset, each), -1) for each in block.replicates.tolist()]
        p.append(block.p)
    known = np.array(rows, dtype=int) >= 0
    return np.array(rows, dtype=int)[known], np.vstack(p)[known]


def planted_outcomes(evidence: Evidence, protocol: ProtocolRecord) -> tuple[Floats, Floats]:
    """The planted set's p-value, and the untouched sets that it beats; each methods by cases.

    Both are NaN where a method did not get the case.
    """
    facts, true, false = evidence.once(planted_cases, protocol)
    own, wins = np.full((2, len(evidence.methods), len(facts)), np.nan)
    for index, method in enumerate(evidence.methods):
        rows, p = planted_p(evidence, protocol, method)
        own[index, rows] = np.nan_to_num(p[np.arange(len(p)), true[rows]], nan=UNTESTED)
        if evidence.contestants[index].returns == "score":
            rows, p = planted_p(evidence, protocol, method, evidence.orders)
        mine = p[np.arange(len(p)), true[rows]][:, None]
        # A comparison with an untested set is lost, so that leaving sets out never pays.
        wins[index, rows] = np.sum(((mine < p) + (mine == p) / 2) * false[rows], axis=1)
    return own, wins


def _found(p: Floats, cuts: Floats) -> Floats:
    return np.where(np.isnan(p) | np.isnan(cuts), np.nan, p < cuts)


def _sums(values: Floats, groups: Ints, size: int) -> tuple[Floats, Floats]:
    """The sum and the number of the defined values; each methods by groups."""
    members = (groups[:, None] == np.arange(size)).astype(float)
    return np.nan_to_num(values) @ members, ~np.isnan(values) @ members


@evaluator("planted")
def power_by_scenario(evidence: Evidence) -> pd.DataFrame:
    """Power and AUC at each level of each factor of the planting, over all levels of the others.

    Shifts in neighbours stand apart, as a level of `place`.
    """
    headline, parts = evidence.headline("planted"), []
    cuts = power_thresholds(evidence, null_thresholds(evidence))[:, None]
    scenarios = [(headline, factor) for factor in FACTORS]
    scenarios += [(each, "place") for each in evidence.of_role("planted") if not each.headline]
    for protocol, factor in scenarios:
        facts, _, false = evidence.once(planted_cases, protocol)
        if factor not in facts:
            continue
        answered = p_value_counts(evidence, protocol.name)[:, None] > 0
        p, wins = np.where(answered, evidence.once(planted_outcomes, protocol), np.nan)
        codes, levels = pd.factorize(facts[factor], sort=True)
        names = [level if isinstance(level, str) else f"{level:g}" for level in levels]
        found, cases = _sums(_found(p, np.array(ALPHA)), codes, len(levels))
        table = grid(
            {"method": evidence.methods, "factor": [factor], "level": names},
            cases=cases.astype(int)[:, None],
            power=ratio(*_sums(_found(p, cuts), codes, len(levels)))[:, None],
            power_raw=ratio(found, cases)[:, None],
            auc=ratio(*_sums(ratio(wins, false.sum(axis=1)), codes, len(levels)))[:, None],
        )
        parts.append(kept(table, table["cases"] > 0))
    return stacked(parts)
