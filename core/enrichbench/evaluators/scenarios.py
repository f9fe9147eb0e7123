"""Power for each kind of planted signal."""

import numpy as np
import pandas as pd

from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import p_value_counts
from enrichbench.evaluators.spike_in import planted_cases, planted_outcomes
from enrichbench.evaluators.thresholds import power_thresholds, rounded
from enrichbench.evaluators.tidy import grid, kept, ratio, stacked
from enrichbench.model import ALPHA, Floats, Ints

FACTORS = ("effect", "share", "direction", "size_class", "place")


def _found(p: Floats, cuts: Floats) -> Floats:
    """1 below the cut and 0 otherwise; NaN if either is missing."""
    return np.where(np.isnan(p) | np.isnan(cuts), np.nan, p < cuts)


def _sums(values: Floats, groups: Ints, size: int) -> tuple[Floats, Floats]:
    """The sum and the number of the defined values; each methods by groups."""
    members = (groups[:, None] == np.arange(size)).astype(float)
    return np.nan_to_num(values) @ members, ~np.isnan(values) @ members


@evaluator("planted")
def power_by_scenario(evidence: Evidence) -> pd.DataFrame:
    """Power and AUC at each level of each factor of the planting, over all levels of the others.

    Shifts in neighbours count only towards their own level of `place`.
    """
    headline, parts = evidence.headline("planted"), []
    # All the datasets of a collection have the same threshold.
    cuts = power_thresholds(evidence, standings_of(evidence).thresholds)[:, :1]
    scenarios = [(headline, factor) for factor in FACTORS]
    scenarios += [(each, "place") for each in evidence.of_role("planted") if not each.headline]
    for protocol, factor in scenarios:
        facts, _, false = evidence.once(planted_cases, protocol)
        if factor not in facts:
            continue
        answered = p_value_counts(evidence, protocol.name)[:, None] > 0
        outcomes = evidence.once(planted_outcomes, protocol)
        p, wins = np.where(answered, [rounded(outcomes.p), outcomes.wins], np.nan)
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
