"""Rejection rates of a simulation, and what its settings are."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from enrichbench.model import ALPHA, Floats
from enrichbench.stats.divergence import divergence
from enrichbench.stats.mixtures import Mixture, Scenario


def rejection_rate(p: Floats, delta: float) -> dict[str, float]:
    """The share of p ≤ 0.05, with Clopper and Pearson's 95% interval.

    A missing p-value counts against power, but is left out at delta 0, so that failing never
    makes a method look safe.
    """
    tested, rejections = int(np.sum(~np.isnan(p))), int(np.sum(p <= ALPHA))
    rate = low = high = np.nan
    if tested:
        others = (len(p) if delta else tested) - rejections
        rate = rejections / (rejections + others)
        low = betaincinv(rejections, others + 1, 0.025) if rejections else 0.0
        high = betaincinv(rejections + 1, others, 0.975) if others else 1.0
    return {
        "power": rate,
        "power_low": low,
        "power_high": high,
        "rejections": rejections,
        "tested": tested,
        "replicates": len(p),
    }


def divergences(settings: Sequence[Scenario], deltas: Sequence[float]) -> pd.DataFrame:
    """Each group's divergence from the standard normal, and their sum as `kl`."""
    table = pd.DataFrame(
        [
            (each.name, delta, divergence(each.control, delta), divergence(each.case, delta))
            for each in settings
            for delta in deltas
        ],
        columns=["setting", "delta", "kl_control", "kl_case"],
    )
    return table.assign(kl=table["kl_control"] + table["kl_case"])


def describe_settings(settings: Sequence[Scenario]) -> pd.DataFrame:
    """A row for each setting, with its sizes and each group's mixture in words."""
    return pd.DataFrame(
        {
            "setting": each.name,
            **each.record.model_dump(include={"summary", "genes", "controls", "cases"}),
            "control": _formula(each.control),
            "case": _formula(each.case),
        }
        for each in settings
    )


def _formula(mixture: Mixture) -> str:
    kinds = ["normal" if each.df is None else f"t({each.df:g})" for each in mixture]
    terms = (f"{each.weight:.3g} {kind}" for each, kind in zip(mixture, kinds, strict=True))
    return " + ".join(terms) if len(mixture) > 1 else kinds[0]
