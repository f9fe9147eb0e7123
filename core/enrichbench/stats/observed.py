"""Least squares on the values that were observed, gene by gene."""

import numpy as np

from enrichbench.model import Design, Floats, Labels
from enrichbench.stats.linear import Fit

SLICE_VALUES = 2**22
TOLERANCE = 1e-8


def fit_observed(values: Floats, design: Design, labels: Labels) -> tuple[Fit, Floats]:
    """One labelling's fit, with each gene's residuals in one orthonormal basis for all genes.

    A missing value has the residual 0. A gene whose observed values cannot estimate both the effect
    and a variance has an infinite `unscaled`, and no effect.
    """
    model = design.relabelled(labels).model
    (packed, scales), (samples, terms) = np.linalg.qr(model, mode="raw"), model.shape
    # The whole of Q is I - turned @ mirrors. Forming it would cost the square of the samples.
    mirrors, pivot = np.triu(packed, 1) + np.eye(terms, samples), packed[-1, terms - 1]
    mixing = np.eye(terms) + scales[:, None] * np.triu(mirrors @ mirrors.T, 1)
    turned = mirrors.T @ np.linalg.solve(mixing, np.diag(scales))
    basis, seen = np.eye(samples, terms) - turned @ mirrors[:, :terms], ~np.isnan(values)
    # Centring keeps a constant gene's residuals at exactly 0.
    filled = values - np.fmax.reduce(values, axis=1, keepdims=True)
    filled[~seen] = 0
    along, unscaled = filled @ basis[:, -1], np.ones(len(values))
    df = np.full(len(values), samples - terms)
    gappy = np.flatnonzero(~seen.all(axis=1))
    step = max(1, SLICE_VALUES // model.size)
    for rows in (gappy[start : start + step] for start in range(0, len(gappy), step)):
        gram = (basis.T * seen[rows, None]) @ basis
        inverse = np.linalg.pinv(gram, TOLERANCE, hermitian=True)
        coefficients = np.einsum("gij,gj->gi", inverse, filled[rows] @ basis)
        reached = np.einsum("gij,gji->gi", inverse, gram)
        filled[rows] = (filled[rows] - coefficients @ basis.T) * seen[rows]
        df[rows] = seen[rows].sum(axis=1) - np.rint(reached.sum(axis=1))
        known = (reached[:, -1] > 1 - 1e-6) & (df[rows] > 0)
        along[rows] = np.where(known, coefficients[:, -1], 0)
        unscaled[rows] = np.where(known, inverse[:, -1, -1], np.inf)
    residuals, df = filled @ turned @ -mirrors[:, terms:], np.maximum(df, 1)
    residuals += filled[:, terms:]
    variance = np.einsum("ij,ij->i", residuals, residuals) / df
    if abs(pivot) < TOLERANCE:  # The other terms explain this labelling.
        along, pivot = np.zeros(len(values)), 1
    fit = Fit(along / pivot, variance, unscaled / pivot**2, df if len(gappy) else samples - terms)
    return fit, residuals
