"""Least squares on the values that were observed, gene by gene."""

import numpy as np

from enrichbench.model import Bools, Design, Floats, Ints, Labels
from enrichbench.stats.linear import Fit

# Genes with missing values are fitted in slices that hold about this many numbers.
SLICE_VALUES = 2**22
TOLERANCE = 1e-8


def fit_observed(values: Floats, design: Design, labels: Labels) -> tuple[Fit, Floats]:
    """Fit one labelling to genes-by-samples values, of which some may be NaN.

    Returns the fit and the residuals, genes by samples. A missing value has the residual 0. A gene
    whose observed values cannot estimate both the effect and a variance has an infinite
    `unscaled`, and no effect.
    """
    axes, triangle = np.linalg.qr(design.relabelled(labels).model)
    samples, terms = axes.shape
    seen = ~np.isnan(values)
    # Shifting a gene by one of its own values keeps a constant gene's residuals at exactly 0.
    shifted = values - np.fmax.reduce(values, axis=1, keepdims=True)
    shifted[~seen] = 0
    coefficients, unscaled = shifted @ axes, np.ones(len(values))
    df = np.full(len(values), samples - terms)
    with_gaps = np.flatnonzero(~seen.all(axis=1))
    step = max(1, SLICE_VALUES // axes.size)
    for start in range(0, len(with_gaps), step):
        rows = with_gaps[start : start + step]
        coefficients[rows], unscaled[rows], df[rows] = _refit(coefficients[rows], seen[rows], axes)
    residuals = shifted - coefficients @ axes.T
    residuals[~seen] = 0
    variance = np.einsum("ij,ij->i", residuals, residuals) / np.maximum(df, 1)

    # The last axis is the tested variable, adjusted for the other terms, over this length.
    length = triangle[-1, -1]
    if abs(length) < TOLERANCE:
        # The other terms explain this labelling.
        effect = np.zeros(len(values))
    else:
        effect = np.where(np.isfinite(unscaled), coefficients[:, -1], 0) / length
        unscaled /= length**2
    gene_df = np.maximum(df, 1) if len(with_gaps) else samples - terms
    return Fit(effect, variance, unscaled, gene_df), residuals


def _refit(products: Floats, seen: Bools, axes: Floats) -> tuple[Floats, Floats, Ints]:
    """Solve each gene's own normal equations, given its values' products with the axes.

    Returns the coefficients, the unscaled variance of the last, and the degrees of freedom.
    """
    gram = (axes.T * seen[:, None]) @ axes
    inverse = np.linalg.pinv(gram, TOLERANCE, hermitian=True)
    # This is 1 for each coefficient that the gene's values determine, and sums to their rank.
    determined = np.einsum("gij,gji->gi", inverse, gram)
    df = seen.sum(axis=1) - np.rint(determined.sum(axis=1)).astype(int)
    testable = (determined[:, -1] > 1 - 1e-6) & (df > 0)
    coefficients = np.einsum("gij,gj->gi", inverse, products)
    return coefficients, np.where(testable, inverse[:, -1, -1], np.inf), df
