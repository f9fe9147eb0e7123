"""CAMERA: a two-sample test of genes that allows for their correlation."""

from typing import Annotated

import numpy as np
import pydantic
from scipy import special

from enrichbench.model import Collection, Design, Floats, Genes, Result, Sets
from enrichbench.registry import method, variant
from enrichbench.stats.linear import decompose
from enrichbench.stats.moderation import moderate
from enrichbench.stats.sums import set_sums

Correlation = Annotated[float, pydantic.Field(ge=0, le=1)]


def hill_z(t: Floats, df: Floats) -> Floats:
    """The normal deviate with the tail of t, by Hill's approximation."""
    a = df - 0.5
    c = 48 * a**2
    w = a * np.log1p(t**2 / df)
    correction = w + 3 - (((0.4 * w + 3.3) * w + 24) * w + 85.5) / (0.8 * w**2 + 100 + c)
    return np.sign(t) * np.sqrt(w) * (1 + correction / c)


def _two_sample_t(scores: Floats, sets: Collection, inflation: Floats) -> Floats:
    z, n, m = scores - scores.mean(), len(scores), sets.sizes
    difference = (sets.members @ z) * n / (m * (n - m))
    pooled = (z @ z - difference**2 * m * (n - m) / n) / (n - 2)
    return difference / np.sqrt(pooled * (inflation / m + 1 / (n - m)))


@method(
    family="per-gene",
    adjusts=True,
    null="competitive",
    signed=True,
    citation="Wu and Smyth 2012",
    doi="10.1093/nar/gks461",
    agreement="p-values equal limma 3.54.1 to 1e-6, also with pairs and with voom weights.",
)
def camera(
    expression: Floats,
    design: Design,
    sets: Sets,
    *,
    correlation: Correlation = 0.01,
    estimate_correlation: bool = False,
    trend: bool = False,
) -> Result:
    """Mean moderated z inside against outside the set, with an inter-gene correlation of 0.01.

    t = (inside - outside) / sqrt(pooled variance * (V / m + 1 / (N - m))), two-sided. The
    variance inflation V is 1 + correlation * (m - 1) or, if estimated, the squared length of the
    sum of the genes' unit residual vectors over m, and at least 1.
    """
    n = sets.n_genes
    t = np.empty(sets.shape)
    for labels, cases in design.labellings():
        fit, residuals = decompose(expression, design, labels, design.weights(labels))
        moderated = moderate(fit, expression.mean(axis=1) if trend else None)
        z = hill_z(moderated.t, moderated.df)
        if estimate_correlation:
            unit = residuals / np.sqrt(fit.df * np.maximum(fit.variance, 1e-8))[:, None]
        for case in cases:
            members, m = sets.of(case).members, sets.of(case).sizes
            if estimate_correlation:
                inflation = np.maximum(np.sum(set_sums(members, unit) ** 2, axis=1) / m, 1)
            else:
                inflation = 1 + correlation * (m - 1)
            t[case] = _two_sample_t(z, sets.of(case), inflation)
    df = min(design.residual_df, n - 2) if estimate_correlation else n - 2
    return Result(2 * special.stdtr(df, -np.abs(t)), t)


camera_flex = variant(
    camera,
    "camera-flex",
    {"estimate_correlation": True},
    summary="CAMERA with each set's inter-gene correlation estimated from the residuals.",
    departures="With both pairs and voom weights, residuals are taken within pairs. limma's basis "
    "for them depends on the order of the samples, so the estimated correlations differ.",
    agreement="p-values equal limma 3.54.1 to 1e-6, also with pairs or with voom weights.",
)


@method(
    family="per-gene",
    signed=True,
    citation="Wu and Smyth 2012",
    doi="10.1093/nar/gks461",
    agreement="p-values equal limma 3.54.1's `cameraPR` to 1e-6.",
)
def camerapr(genes: Genes, sets: Sets, *, correlation: Correlation = 0.01) -> Result:
    """CAMERA's test on the genes' t as they are, so that it needs only a ranking."""
    t = np.empty(sets.shape)
    for case, scores in enumerate(genes.t):
        own = sets.of(case)
        t[case] = _two_sample_t(scores, own, 1 + correlation * (own.sizes - 1))
    return Result(2 * special.stdtr(sets.n_genes - 2, -np.abs(t)), t)
