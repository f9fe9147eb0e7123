"""The pathway score of each sample, tested by logistic regression."""

import math
from typing import Literal

import numpy as np

from enrichbench.model import Bools, Design, Floats, Result, Sets
from enrichbench.registry import Skip, method
from enrichbench.stats.kernels import kernel
from enrichbench.stats.linear import centre
from enrichbench.stats.ranks import column_ranks
from enrichbench_methods.multivariate.samples import blank, each_set, result, smaller_gram


@method(
    family="multivariate",
    null="self-contained",
    citation="Lin et al. 2018",
    doi="10.1186/s12859-018-2411-z",
    reconstruction=True,
    departures="Built from the paper's abstract and the description in Ho 2021, which say that the "
    "score uses ranks, aligns the genes' directions and uses the magnitudes of their correlations. "
    "Aligning them to their leading axis is our choice. The slope has a score test, since Wald's "
    "gives p = 1 when the score separates the groups; `test=wald` is what R's `glm` prints.",
    agreement="There is no reference output. It equals slow code written from the same definition, "
    "holds its level on null data and finds a planted shift.",
)
def pscore(
    expression: Floats, design: Design, sets: Sets, *, test: Literal["score", "wald"] = "score"
) -> Result:
    """Logistic regression of the labels on one rank-based score for each sample.

    Each gene is ranked across samples, after block means are removed. A sample's score s sums its
    standardised ranks, each weighted by the gene's correlation with the set's leading principal
    axis: an opposed gene is turned round, and an unrelated one counts little. No label is used.

    The statistic is the slope's z, two-sided, and positive if cases score higher. The score test
    of conditional logistic regression needs no fit, so separation does it no harm:
    z = Σ_cases s / sqrt(Σ_blocks n₁n₀/(n(n - 1)) Σs²), with s centred within each block.
    """
    from scipy.special import ndtr

    if test == "wald" and design.blocked:
        raise Skip("Wald's test is for unpaired samples; use test=score")
    _, z = blank(sets)
    ranks = centre(column_ranks(centre(expression, design.blocks).T).T, design.blocks)
    sizes = np.bincount(design.blocks)
    # Every case of a matrix has the same number of case samples in a block.
    n1 = np.bincount(design.blocks, design.groups[0])
    spread = (n1 * (sizes - n1) / np.maximum(sizes * (sizes - 1), 1))[design.blocks]
    for cases, index, genes in each_set(ranks, sets):
        scores, groups = sample_scores(genes), design.groups[cases]
        if test == "wald":
            z[cases, index] = [_wald(scores, labels) for labels in groups]
        else:
            # The floor is for scores that vary only in blocks which hold a single group.
            deviation = np.sqrt(max(spread @ scores**2, 1e-12))
            z[cases, index] = (groups * scores).sum(axis=1) / deviation
    return result(2 * ndtr(-np.abs(z)), z)


def sample_scores(ranks: Floats) -> Floats:
    """Scores of unit length from centred ranks, rising with the genes' mean."""
    unit = ranks / np.sqrt(np.einsum("ij,ij->i", ranks, ranks))[:, None]
    axis = np.linalg.eigh(smaller_gram(unit))[1][:, -1]
    weights = axis if len(unit) < unit.shape[1] else unit @ axis
    scores = weights @ unit
    return scores / math.copysign(math.sqrt(scores @ scores), weights.sum())


def _wald(scores: Floats, labels: Bools) -> float:
    cases, controls = scores[labels], scores[~labels]
    overlap = min(cases.max() - controls.min(), controls.max() - cases.min())
    # Under separation the slope's error grows faster than the slope, so z tends to 0.
    return _fitted_z(scores, labels) if overlap > 1e-10 else 0.0


@kernel
def _fitted_z(scores: Floats, labels: Bools) -> float:
    """The logistic slope over its standard error, by Newton's method."""
    intercept = slope = information = 0.0
    for _ in range(100):
        residual = along = w = wx = wxx = 0.0
        for i in range(len(scores)):
            fitted = 1 / (1 + math.exp(-intercept - slope * scores[i]))
            weight = fitted * (1 - fitted)
            residual += labels[i] - fitted
            along += (labels[i] - fitted) * scores[i]
            w, wx, wxx = w + weight, wx + weight * scores[i], wxx + weight * scores[i] ** 2
        information = wxx - wx * wx / w
        step = (along - residual * wx / w) / information
        slope += step
        intercept += (residual - step * wx) / w
        if step * step * information + residual * residual / w < 1e-20:
            break
    return slope * math.sqrt(information)
