"""What the reader of an analysis should know of its p-values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from enrichbench.model import Dataset, Design, GivenStatistics
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.calibration import sampling_floor
from enrichbench.workflows.analysis.answers import Answer, Answers
from enrichbench.workflows.analysis.assessment import NOT_ASKED
from enrichbench.workflows.analysis.recommendation import LIBERAL

WITHOUT_PERMUTATIONS = "leave out --methods and --calibrate: the default needs no permutations"


def cautions(answers: Answers, methods: Sequence[Mapping[str, Any]], alpha: float) -> Iterator[str]:
    """What the p-values mean, and how small they can be."""
    ran = [each for each in answers.by_method if each.ran]
    data = answers.contrast.dataset
    for answer in ran:
        if answer.assessment.p_calibrated is None and not answer.trusted:
            yield _why_uncalibrated(answer, data)
        if limit := limit_of(answer, data, alpha):
            yield limit
    calibrated = [x.assessment for x in ran if x.assessment.p_calibrated is not None]
    if calibrated and isinstance(data, Dataset):
        yield from _of_calibration(calibrated[0].splits_used, data.design)
    for row in methods:
        rate = np.fmax(row["fpr_gene_labels"], row["fpr_decoys"])
        if row["recommended"] and rate > LIBERAL:
            yield (
                f"{row['method']} also calls {rate:.0%} of random gene sets here: a set that it "
                "calls has changed, but perhaps no more than other genes have."
            )


def _why_uncalibrated(answer: Answer, data: Dataset | GivenStatistics) -> str:
    config, reason = answer.config, answer.assessment.reason
    if config.calibrate:
        return (
            f"{config.label}: p_value is calibrated among up to {config.calibrate} "
            "permutations of the samples' labels or, without samples, of the gene ids."
        )
    if reason == NOT_ASKED:
        return "p_calibrated is empty, as --calibrate is 0; the p-values may be far too small."
    if isinstance(data, GivenStatistics):
        return (
            f"{config.label} is not calibrated, as there are no samples to permute. It "
            "treats genes as independent, so its p-values are too small for correlated sets."
        )
    return f"{config.label}: not calibrated: {reason}"


def limit_of(answer: Answer, data: Dataset | GivenStatistics, alpha: float) -> str:
    """Why too few samples or permutations kept a method from calling any set, and what to do.

    It is empty if the method called a set, or could have.
    """
    if not answer.ran:
        return ""
    config, assessment = answer.config, answer.assessment
    splits = data.design.n_splits if isinstance(data, Dataset) else None
    if assessment.q_calibrated is not None:
        used = assessment.splits_used
        # Up to twice the fewest splits that allow a call, a set must beat every other split.
        if (assessment.q_calibrated < alpha).any() or used > 2 / alpha:
            return ""
        floor = f"no calibrated q can be below {1 / used:.2g}"
        if used == splits:
            return _too_few_splits(used, floor)
        return f"Only {used} permutations were used, so {floor}. Raise --calibrate."
    smallest = np.nanmin(answer.outcome.p)
    if np.nanmin(benjamini_hochberg(answer.outcome.p)) < alpha:
        return ""
    draws = config.calibrate or config.settings.get("permutations")
    permutes_samples = config.calibrate or "permutations" in config.method.required
    if splits and draws and permutes_samples and splits <= draws:
        if splits <= 1 / alpha or smallest <= 2 / splits:
            return _too_few_splits(splits, f"no p of {config.label} can be below {1 / splits:.2g}")
    elif smallest <= sampling_floor({"permutations": draws}):
        option = "--calibrate" if config.calibrate else "--permutations"
        return (
            f"The smallest p of {config.label}, {smallest:.2g}, is at the floor of its "
            f"permutations, which are too few to survive correction. Raise {option}."
        )
    return ""


def _too_few_splits(splits: int, floor: str) -> str:
    return (
        f"The study is too small for permutations: its samples allow only {splits:,} "
        f"{'split' if splits == 1 else 'splits'}, so {floor}. Add samples, or "
        f"{WITHOUT_PERMUTATIONS}."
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
    if design.covariates is not None:
        yield (
            "With covariates, permuting labels is not exact, as it breaks their tie to them: "
            "p_calibrated is approximate."
        )
