"""What the reader of an analysis should know of its p-values."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.evaluators.assessment import NOT_ASKED
from enrichbench.evaluators.recommendation import LIBERAL
from enrichbench.model import ALPHA, Design, GivenStatistics
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.calibration import sampling_floor
from enrichbench.workflows.analysis.answers import Answers


def cautions(answers: Answers, methods: pd.DataFrame) -> Iterator[str]:
    """What the p-values mean, and how small they can be."""
    ran = [each for each in answers.by_method if each.ran]
    data = answers.contrast.dataset
    for answer in ran:
        contestant, outcome, assessment = answer.config, answer.outcome, answer.assessment
        if assessment.p_calibrated is not None or answer.trusted:
            continue
        if contestant.calibrate:
            yield (
                f"{contestant.label}: p_value is calibrated among up to {contestant.calibrate} "
                "permutations of the samples' labels or, without samples, of the gene ids."
            )
        elif assessment.reason == NOT_ASKED:
            yield "p_calibrated is empty, as --calibrate is 0; the p-values may be far too small."
        elif isinstance(data, GivenStatistics):
            yield (
                f"{contestant.label} is not calibrated, as there are no samples to permute. It "
                "treats genes as independent, so its p-values are too small for correlated sets."
            )
        else:
            yield f"{contestant.label}: not calibrated: {assessment.reason}"
        least = np.nanmin(outcome.p)
        if np.nanmin(benjamini_hochberg(outcome.p)) >= ALPHA and least <= sampling_floor(
            contestant.settings
        ):
            yield (
                f"{contestant.label}: its smallest p-value, {least:.2g}, is the floor of its "
                "permutations, and cannot survive correction; raise --permutations."
            )
    calibrated = [x.assessment for x in ran if x.assessment.p_calibrated is not None]
    if calibrated and not isinstance(data, GivenStatistics):
        yield from _of_calibration(calibrated[0].splits_used, data.design)
    for row in methods[methods["recommended"]].to_dict("records"):
        if (rate := np.fmax(row["fpr_gene_labels"], row["fpr_decoys"])) > LIBERAL:
            yield (
                f"{row['method']} also calls {rate:.0%} of random gene sets here: a set that it "
                "calls has changed, but perhaps no more than other genes have."
            )


def _of_calibration(used: int, design: Design) -> Iterator[str]:
    splits = design.n_splits
    shown = f"{splits:,}" if splits < 10**9 else "over a billion"
    yield (
        'p_calibrated tests "these labels are unrelated to expression", among '
        f"{used:,} of the {shown} ways to split the samples"
        f"{' within their blocks' if design.blocked else ''}."
    )
    if used == splits:
        yield f"These samples allow no calibrated p or q below {1 / splits:.2g}."
    else:
        yield (
            f"p_calibrated is exact down to {1 / used:.2g}; smaller values come from a null "
            f"pooled over the sets. No q_calibrated can be below {1 / used:.2g}."
        )
    if 1 / used >= ALPHA:
        remedy = (
            "the default method needs no permutations" if used == splits else "raise --calibrate"
        )
        yield f"No set can reach a calibrated {ALPHA}, so read those as a ranking; {remedy}."
    if design.covariates is not None:
        yield (
            "With covariates, permuting labels is not exact, as it breaks their tie to them: "
            "p_calibrated is approximate."
        )
