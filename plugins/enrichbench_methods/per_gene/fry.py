"""fry: the limit of ROAST for infinitely many rotations, if the genes' variances are equal."""

import numpy as np
from scipy import special

from enrichbench.model import Design, Floats, Labels, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import decompose
from enrichbench.stats.moderation import estimate_prior

# The share of its degrees of freedom that a variance keeps once the largest square is left out.
ROBUST_DF = 0.92
NODES = 128


def _largest_square(count: int) -> float:
    """The mean of the largest of `count` squared normal deviates, by Gauss-Legendre quadrature."""
    nodes, weights = special.roots_sh_legendre(NODES)
    return float(weights @ (count * nodes ** (count - 1) * special.chdtri(1, 1 - nodes)))


def _standardised(expression: Floats, design: Design, labels: Labels) -> Floats:
    """Each gene's effect and residual coordinates, over a deviation that ignores the largest."""
    fit, residuals = decompose(expression, design, labels, design.weights(labels))
    vectors = np.column_stack([fit.effect / np.sqrt(fit.unscaled), residuals])
    squares = vectors**2
    robust = (squares.sum(axis=1) - squares.max(axis=1)) / (
        fit.df + 1 - _largest_square(fit.df + 1)
    )
    variance = estimate_prior(fit.variance, fit.df).shrink(robust, ROBUST_DF * fit.df)
    return vectors / np.sqrt(np.maximum(variance, 1e-24))[:, None]


@method(
    family="per-gene",
    null="self-contained",
    signed=True,
    adjusts=True,
    citation="Giner and Smyth 2016",
    departures="Only the directional test. With both pairs and voom weights, residuals are taken "
    "within pairs, which changes each gene's largest coordinate and so p-values slightly.",
    agreement="p-values equal limma 3.54.1 to 1e-6, also with pairs or with voom weights.",
)
def fry(expression: Floats, design: Design, sets: Sets) -> Result:
    """A t-test of the mean of the set's standardised genes, which needs no rotation."""
    t = np.empty(sets.shape)
    for labels, cases in design.labellings():
        vectors = _standardised(expression, design, labels)
        for case in cases:
            sums = sets.of(case).members @ vectors
            t[case] = sums[:, 0] / np.sqrt(np.mean(sums[:, 1:] ** 2, axis=1))
    return Result(2 * special.stdtr(design.residual_df, -np.abs(t)), t)
