"""Which method to believe on one dataset."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from enrichbench.evaluators.assessment import Assessment
from enrichbench.model import ALPHA
from enrichbench.registry.contestants import MethodConfig

FIGURES = ("fpr_gene_labels", "fpr_sample_labels", "fpr_decoys", "power", "power_q", "planted")
LIBERAL = 2 * ALPHA
# In standard errors of a paired difference: the one-sided 95% point.
NOISE = 1.645
TRUSTED = "it allows for the correlation between genes, with any number of samples"


def compare(
    contestants: Sequence[MethodConfig],
    assessed: Mapping[str, Assessment],
    results: pd.DataFrame,
    trusted: Mapping[str, str],
) -> pd.DataFrame:
    """A row for each method. `reason` says why it is recommended, or why it was not calibrated.

    `trusted` says why some methods need no calibration. The first of those that ran is recommended.
    """
    tested = results.groupby("method")["p_value"].count()
    table = pd.DataFrame(
        {
            "method": each.label,
            "null": each.method.null,
            "tested": tested[each.label],
            **{name: getattr(assessed[each.label], name) for name in FIGURES},
            "recommended": False,
            "reason": assessed[each.label].reason,
        }
        for each in contestants
    )
    ran = table["tested"] > 0
    real = ran & ~np.array([each.method.is_control for each in contestants])
    if (preferred := ran & table["method"].isin(trusted)).any():
        index = table.index[preferred][0]
        table.loc[index, ["recommended", "reason"]] = True, trusted[table["method"][index]]
    elif ran.any():
        index, reason = _recommend(table[real if real.any() else ran], assessed)
        table.loc[index, ["recommended", "reason"]] = True, reason
    return table


def _recommend(table: pd.DataFrame, assessed: Mapping[str, Assessment]) -> tuple[int, str]:
    """The method with most power after calibration, and why. No observed result is read."""
    calibrated = table.dropna(subset="power")
    if calibrated.empty:
        if done := [
            i for i in table.index if assessed[table["method"][i]].p_calibrated is not None
        ]:
            return done[
                0
            ], "it is the first that was calibrated; no set can be planted in these data"
        if len(table) == 1:
            return table.index[0], "it is the only method that ran"
        sound = table[table["fpr_gene_labels"] <= LIBERAL]
        if sound.empty:
            return table.index[0], "it is the first that ran; no null case speaks for any"
        rate = sound["fpr_gene_labels"].iloc[0]
        reason = f"it is the first that calls few sets ({rate:.1%}) when gene ids are shuffled"
        return sound.index[0], f"{reason}; its power on these data is unknown"
    found = np.array([assessed[label].found for label in calibrated["method"]])
    behind = found[np.argmax(found.sum(axis=1))] - found
    # Picking the top of a close race would change the method, and the results, with the seed.
    close = behind.mean(axis=1) <= NOISE * behind.std(axis=1) / np.sqrt(found.shape[1])
    place = int(np.argmax(close))
    chosen = calibrated.iloc[place]
    if len(calibrated) == 1:
        lead = "it is the only method that was calibrated"
    elif behind[place].sum() > 0:
        lead = "it is the first listed of those within noise of the most planted sets found"
    else:
        lead = "no method found more planted sets after calibration, counting both p and q"
    shares = f"{chosen['power']:.0%} of {chosen['planted']} at p < {ALPHA}"
    return calibrated.index[place], f"{lead} ({shares}, {chosen['power_q']:.0%} at q < {ALPHA})"
