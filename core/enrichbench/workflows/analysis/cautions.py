"""What the reader of an analysis should know of its p-values."""

import numpy as np
import pandas as pd

from enrichbench.evaluators.recommendation import LIBERAL
from enrichbench.model import ALPHA, GivenStatistics
from enrichbench.protocols.calibration import NullCases
from enrichbench.stats.resampling import same_split


def cautions(nulls: NullCases, methods: pd.DataFrame) -> list[str]:
    """What the calibrated p-values mean, and how small they can be."""
    data = nulls.source.dataset
    if isinstance(data, GivenStatistics):
        return [
            "p_calibrated is empty: there are no samples whose labels could be permuted. The "
            "p-values treat genes as independent, so are too small for sets of correlated genes."
        ]
    failed = methods[methods["power"].isna() & (methods["tested"] > 0)]
    notes = [f"{row.method}: not calibrated: {row.reason}" for row in failed.itertuples()]
    if methods["power"].isna().all():
        return notes
    design, labellings = data.design, nulls.relabelled.labellings(nulls.source)
    used, splits = int(np.sum(~same_split(labellings, design))) + 1, design.n_splits
    shown = f"{splits:,}" if splits < 10**9 else "over a billion"
    notes.append(
        'p_calibrated tests "these labels are unrelated to expression", among '
        f"{used:,} of the {shown} ways to split the samples"
        f"{' within their blocks' if design.blocked else ''}."
    )
    if used == splits:
        notes.append(f"These samples allow no calibrated p or q below {1 / splits:.2g}.")
    else:
        notes.append(
            f"p_calibrated is exact down to {1 / used:.2g}; smaller values come from a null "
            f"pooled over the sets. No q_calibrated can be below {1 / used:.2g}."
        )
    if 1 / used >= ALPHA:
        remedy = "only more samples can change that" if used == splits else "raise --calibrate"
        notes.append(f"No set can reach {ALPHA}, so read the table as a ranking; {remedy}.")
    if design.covariates is not None:
        notes.append(
            "With --adjust, permuting labels is not exact, as it breaks their tie to the "
            "covariates: p_calibrated is approximate."
        )
    liberal = methods["fpr_gene_labels"] > LIBERAL
    for row in methods[methods["recommended"] & liberal].itertuples():
        notes.append(
            f"{row.method} also calls {row.fpr_gene_labels:.0%} of random gene sets here: a set "
            "that it calls has changed, but perhaps no more than other genes have."
        )
    return notes
