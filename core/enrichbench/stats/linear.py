"""Least squares of each gene on a design's tested variable, adjusted for its other terms."""

from copy import copy
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Design, Floats, Ints, Labels
from enrichbench.stats.kernels import vector_kernel

# A weighted fit works on slices of genes that hold about this many numbers.
SLICE_VALUES = 2**21


class Fit(NamedTuple):
    """Each gene's estimated effect and residual variance.

    The effect's squared standard error is `unscaled * variance`. `df` is the residual degrees of
    freedom: one number or, where values are missing, one for each gene.
    """

    effect: Floats
    variance: Floats
    unscaled: Floats
    df: Any

    @property
    def standard_error(self) -> Floats:
        return np.sqrt(self.unscaled * self.variance)

    @property
    def t(self) -> Floats:
        """Student's t; 0 for a constant gene."""
        return t_ratio(self.effect, self.standard_error)


def t_ratio(effect: Floats, error: Floats) -> Floats:
    """`effect / error`, kept finite where the error is zero."""
    return effect / np.maximum(error, 1e-12)


def centre(values: Floats, blocks: Ints) -> Floats:
    """Rows minus their mean within each block.

    A block's first value is subtracted beforehand, so that a constant block gives exactly 0.
    """
    if not blocks.any():
        shifted = values - values[..., :1]
        return shifted - shifted.mean(axis=-1, keepdims=True)
    _, first, sizes = np.unique(blocks, return_index=True, return_counts=True)
    shifted = values - values[..., first[blocks]]
    averaging = (blocks[:, None] == np.arange(len(sizes))) / sizes
    return shifted - (shifted @ averaging)[..., blocks]


def residualise(values: Floats, design: Design) -> Floats:
    """The residuals of each row after regression on the blocks and covariates."""
    centred = centre(values, design.blocks)
    if design.covariates is None:
        return centred
    basis = np.linalg.qr(centre(design.covariates.T, design.blocks).T).Q
    return centred - centred @ basis @ basis.T


class Regression:
    """One matrix, ready to be fitted under many labellings by a single matrix product."""

    def __init__(self, values: Floats, design: Design) -> None:
        self.design, self.df = design, design.residual_df
        self.centred = np.ascontiguousarray(residualise(values, design))
        self.total = np.einsum("ij,ij->i", self.centred, self.centred)
        self._whole, self._rows = self.centred, np.arange(len(values))

    def among(self, rows: Ints) -> "Regression":
        """The regression of some genes. Under one labelling, their fit does not change by a bit."""
        some = copy(self)
        some.centred, some.total = self.centred[rows], self.total[rows]
        some._rows = self._rows[rows]
        return some

    def fit(self, labels: Labels) -> Fit:
        """Fit labellings-by-samples labels; the arrays are genes by labellings."""
        effect, spread = self._effects(labels)
        return Fit(effect, _variances(self.total, effect, spread, self.df), 1 / spread, self.df)

    def fit_one(self, labels: Labels) -> Fit:
        """Fit one labelling; the arrays are vectors over genes. This does not load numba."""
        effect, spread = self._effects(labels[None])
        variance = np.maximum(self.total - effect[:, 0] ** 2 * spread, 0) / self.df
        return Fit(effect[:, 0], variance, 1 / spread, self.df)

    def _effects(self, labels: Labels) -> tuple[Floats, Floats]:
        """The genes-by-labellings effects, and each adjusted labelling's sum of squares."""
        contrast = residualise(labels.astype(float), self.design)
        # A labelling that the covariates explain has no effect left to estimate.
        spread = np.maximum(np.einsum("ij,ij->i", contrast, contrast), 1e-12)
        if len(labels) == 1:
            # BLAS rounds a gene's sum differently according to its row's position, so the product
            # is always taken over the whole matrix.
            return (self._whole @ (contrast.T / spread))[self._rows], spread
        return self.centred @ (contrast.T / spread), spread

    def t(self, labels: Labels) -> Floats:
        """Student's t; genes by labellings."""
        fit = self.fit(labels)
        return _t(fit.effect, fit.variance, fit.unscaled)


@vector_kernel
def _variances(total: Floats, effect: Floats, spread: Floats, df: int) -> Floats:
    variance = np.empty(effect.shape)
    for gene in range(effect.shape[0]):
        for j in range(effect.shape[1]):
            variance[gene, j] = max(total[gene] - effect[gene, j] ** 2 * spread[j], 0.0) / df
    return variance


@vector_kernel
def _t(effect: Floats, variance: Floats, unscaled: Floats) -> Floats:
    for gene in range(effect.shape[0]):
        for j in range(effect.shape[1]):
            effect[gene, j] /= max(np.sqrt(variance[gene, j] * unscaled[j]), 1e-12)
    return effect


class GroupMoments:
    """Each group's mean and variance under many labellings of the same group sizes."""

    def __init__(self, values: Floats) -> None:
        self.mean = values.mean(axis=1)
        self.centred = centre(values, np.zeros(values.shape[1], dtype=int))
        self.squares = self.centred**2
        self.total = self.squares.sum(axis=1)

    def sums(self, labels: Bools) -> tuple[Floats, Floats]:
        """The case group's sums of centred values and of their squares; genes by labellings."""
        indicator = labels.T.astype(float)
        return self.centred @ indicator, self.squares @ indicator

    def welch(self, labels: Bools) -> tuple[Floats, Floats, Floats]:
        """Welch's effect, t and degrees of freedom; each genes by labellings."""
        n1 = labels.sum(axis=1)
        n0 = labels.shape[1] - n1
        sums, squares = self.sums(labels)
        v1 = np.maximum(squares - sums**2 / n1, 0) / (n1 * (n1 - 1))
        v0 = np.maximum(self.total[:, None] - squares - sums**2 / n0, 0) / (n0 * (n0 - 1))
        effect = sums * (1 / n1 + 1 / n0)
        df = (v1 + v0) ** 2 / np.maximum(v1**2 / (n1 - 1) + v0**2 / (n0 - 1), 1e-300)
        return effect, t_ratio(effect, np.sqrt(v1 + v0)), np.maximum(df, 1)


def decompose(
    values: Floats, design: Design, labels: Labels, weights: Floats | None = None
) -> tuple[Fit, Floats]:
    """One labelling's weighted fit, with each gene's `df` orthonormal residual coordinates.

    It is a QR decomposition by Householder's reflections, for a slice of genes at once.
    """
    terms = 2 + (0 if design.covariates is None else design.covariates.shape[1])
    # With weights, each term needs an array as large as the slice.
    step = len(values) if weights is None else max(1, SLICE_VALUES // (terms * values.shape[1]))
    effect, variance, unscaled = np.empty((3, len(values)))
    residuals = np.empty((len(values), design.residual_df))
    for start in range(0, len(values), step):
        rows = slice(start, start + step)
        own_weights = None if weights is None else weights[rows]
        fit, residuals[rows] = _decompose(values[rows], design, labels, own_weights)
        effect[rows], variance[rows], unscaled[rows] = fit.effect, fit.variance, fit.unscaled
    return Fit(effect, variance, unscaled, design.residual_df), residuals


def _decompose(
    values: Floats, design: Design, labels: Labels, weights: Floats | None
) -> tuple[Fit, Floats]:
    blocks, covariates = design.blocks, design.covariates
    terms = np.column_stack([labels] if covariates is None else [covariates, labels]).astype(float)
    if weights is None:
        roots = np.ones((len(blocks), 1))
    else:
        roots = np.sqrt(np.ascontiguousarray(weights.T))
    # Each array is samples by genes: the terms, with the tested one last, and then the values.
    arrays = [roots * term[:, None] for term in terms.T]
    arrays.append(roots * np.ascontiguousarray(centre(values, blocks).T))
    # After this reflection, a block's first row carries its mean, and is dropped.
    _reflect(roots, blocks, arrays)
    rest = np.delete(np.arange(len(blocks)), np.unique(blocks, return_index=True)[1])
    arrays = [each[rest] for each in arrays]
    # Each term in turn is reflected into the first row, which is then dropped too.
    while len(arrays) > 1:
        term, *arrays = arrays
        length = _reflect(term, np.zeros(len(term), dtype=int), arrays)[0]
        along_term = arrays[-1][0]
        arrays = [each[1:] for each in arrays]
    (residuals,) = arrays
    df, unscaled = len(residuals), np.ones(len(values)) / length**2
    variance = np.einsum("ij,ij->j", residuals, residuals) / df
    return Fit(along_term / length, variance, unscaled, df), residuals.T


def _reflect(axis: Floats, blocks: Ints, arrays: list[Floats]) -> Floats:
    """Reflect the arrays in place, within each block, so that `axis` would lie along its first row.

    Returns the axis's coordinate in each of those rows. `axis` itself is overwritten.
    """
    first = np.unique(blocks, return_index=True)[1]
    block_sums = sparse.csr_array((np.ones(len(blocks)), (blocks, np.arange(len(blocks)))))
    lengths = np.copysign(np.maximum(np.sqrt(block_sums @ axis**2), 1e-6), axis[first])
    axis[first] += lengths
    for each in arrays:
        shares = block_sums @ (axis * each) / (lengths * axis[first])
        # A single block's row is broadcast, which saves a copy.
        each -= (shares[blocks] if len(first) > 1 else shares) * axis
    return -lengths
