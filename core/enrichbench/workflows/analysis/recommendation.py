"""Which method to believe on one dataset."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from enrichbench.model import ALPHA
from enrichbench.registry.contestants import MethodConfig
from enrichbench.workflows.analysis.assessment import Assessment

MEASURES = ("fpr_gene_labels", "fpr_sample_labels", "fpr_decoys", "power", "power_q", "planted")
# A method with a higher false positive rate than this is liberal.
LIBERAL = 2 * ALPHA
# A lead in power counts beyond this many standard errors of a paired difference (one-sided 95%).
NOISE = 1.645


def compare(
    configs: Sequence[MethodConfig],
    assessed: Mapping[str, Assessment],
    tested: Mapping[str, int],
    trusted: Mapping[str, str],
) -> list[dict[str, Any]]:
    """A row for each method. `reason` says why it is recommended, or why it was not calibrated.

    `trusted` says, by label, why a method needs no calibration. The first such method that ran is
    recommended. Of the results, only the number of `tested` sets is known here, so that the choice
    of method cannot inflate their significance.
    """
    rows = [
        {
            "method": config.label,
            "null": config.method.null,
            "tested": tested[config.label],
            **{name: getattr(assessed[config.label], name) for name in MEASURES},
            "recommended": False,
            "reason": assessed[config.label].reason,
        }
        for config in configs
    ]
    ran = [config for config in configs if tested[config.label]]
    if not ran:
        return rows
    if preferred := [config.label for config in ran if config.label in trusted]:
        label, reason = preferred[0], trusted[preferred[0]]
    else:
        candidates = [config for config in ran if not config.method.is_control] or ran
        label, reason = _recommend({each.label: assessed[each.label] for each in candidates})
    choice = {"recommended": True, "reason": reason}
    return [row | choice if row["method"] == label else row for row in rows]


def _recommend(assessed: Mapping[str, Assessment]) -> tuple[str, str]:
    """The label of the method with the best evidence that there is, and the reason."""
    if with_power := {label: each for label, each in assessed.items() if each.planted}:
        return _most_powerful(with_power)
    for label, each in assessed.items():
        if each.p_calibrated is not None:
            return label, "it is the first that was calibrated; no set can be planted in these data"
    first = next(iter(assessed))
    if len(assessed) == 1:
        return first, "it is the only method that ran"
    for label, each in assessed.items():
        if each.fpr_gene_labels <= LIBERAL:
            return label, (
                f"it is the first that calls few sets ({each.fpr_gene_labels:.1%}) when gene ids "
                "are shuffled; its power on these data is unknown"
            )
    return first, "it is the first that ran; no null case speaks for any"


def _most_powerful(assessed: Mapping[str, Assessment]) -> tuple[str, str]:
    """The first method that finds about as many planted sets as any does."""
    # A method with fewer labellings can afford more planted sets. The first ones are the same.
    in_common = min(each.planted for each in assessed.values())
    found = np.array([np.asarray(each.found)[:in_common] for each in assessed.values()])
    behind_best = found[np.argmax(found.sum(axis=1))] - found
    # Picking the top of a close race would change the method, and the results, with the seed.
    standard_error = behind_best.std(axis=1) / np.sqrt(found.shape[1])
    place = int(np.argmax(behind_best.mean(axis=1) <= NOISE * standard_error))
    label, chosen = list(assessed.items())[place]
    if len(assessed) == 1:
        reason = "it is the only method that was calibrated"
    elif behind_best[place].sum() > 0:
        reason = "it is the first listed of those within noise of the most planted sets found"
    else:
        reason = "no method found more planted sets after calibration, counting both p and q"
    shares = f"{chosen.power:.0%} of {chosen.planted} at p < {ALPHA}"
    return label, f"{reason} ({shares}, {chosen.power_q:.0%} at q < {ALPHA})"
