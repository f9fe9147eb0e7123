"""Least squares of each gene on a design's tested variable, adjusted for its other terms."""

from typing import Any, NamedTuple

import numpy as np

from enrichbench.model import Bools, Design, Floats, Ints, Labels
from enrichbench.stats._kernels.compiled import kernel, vector_kernel


class Fit(NamedTuple):
    """The effect's squared standard error is `unscaled * variance`.

    `df` is a number or, where values are missing, one for each gene.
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
    """Rows minus their mean within each block; exactly 0 where a block is constant."""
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

    def fit(self, labels: Labels) -> Fit:
        """Fit labellings-by-samples labels; the arrays are genes by labellings."""
        contrast = residualise(labels.astype(float), self.design)
        # A labelling that the covariates explain has no effect left to estimate.
        spread = np.maximum(np.einsum("ij,ij->i", contrast, contrast), 1e-12)
        effect = self.centred @ (contrast.T / spread)
        return Fit(effect, _variances(self.total, effect, spread, self.df), 1 / spread, self.df)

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
    """One labelling's weighted fit, with each gene's `df` orthonormal residual coordinates."""
    blocks, covariates = design.blocks, design.covariates
    order = np.argsort(blocks, kind="stable")
    ends = np.cumsum(np.bincount(blocks))
    roots = np.ones(values.shape) if weights is None else np.sqrt(weights[:, order])
    terms = np.column_stack([labels] if covariates is None else [covariates, labels])
    effect, unscaled, residuals = _reflect_genes(
        np.ascontiguousarray(centre(values, blocks)[:, order]),
        np.ascontiguousarray(roots),
        np.ascontiguousarray(terms[order].T, dtype=float),
        ends,
    )
    df = residuals.shape[1]
    return Fit(effect, np.einsum("ij,ij->i", residuals, residuals) / df, unscaled, df), residuals


@vector_kernel
def _reflect(table: Floats, axis: int, start: int, stop: int) -> None:
    """Apply the Householder reflection that takes part of row `axis` to its first coordinate."""
    length = 0.0
    for i in range(start, stop):
        length += table[axis, i] ** 2
    length = np.copysign(max(np.sqrt(length), 1e-6 if axis else 0.0), table[axis, start])
    table[axis, start] += length
    for row in range(axis + 1, len(table)):
        along = 0.0
        for i in range(start, stop):
            along += table[axis, i] * table[row, i]
        along /= length * table[axis, start]
        for i in range(start, stop):
            table[row, i] -= along * table[axis, i]
    table[axis, start] = -length


@kernel
def _reflect_genes(
    values: Floats, roots: Floats, terms: Floats, ends: Ints
) -> tuple[Floats, Floats, Floats]:
    (genes, samples), n_terms = values.shape, len(terms)
    kept = samples - len(ends)
    effect, unscaled = np.empty(genes), np.empty(genes)
    residuals = np.empty((genes, kept - n_terms))
    # Its rows are the weighted constant, the terms with the label last, and the gene.
    table = np.empty((n_terms + 2, samples))
    for gene in range(genes):
        for i in range(samples):
            table[0, i], table[n_terms + 1, i] = roots[gene, i], roots[gene, i] * values[gene, i]
            for term in range(n_terms):
                table[term + 1, i] = roots[gene, i] * terms[term, i]
        start = filled = 0
        for stop in ends:
            # A block's first coordinate now carries its mean, and is dropped.
            _reflect(table, 0, start, stop)
            for i in range(start + 1, stop):
                for row in range(1, n_terms + 2):
                    table[row, filled] = table[row, i]
                filled += 1
            start = stop
        for term in range(n_terms):
            _reflect(table, term + 1, term, kept)
        pivot = table[n_terms, n_terms - 1]
        effect[gene], unscaled[gene] = table[n_terms + 1, n_terms - 1] / pivot, 1 / pivot**2
        for i in range(n_terms, kept):
            residuals[gene, i - n_terms] = table[n_terms + 1, i]
    return effect, unscaled, residuals
