"""The statistics of stacks of n-by-p matrices.

Z is the centred matrix times the symmetric inverse square root of its covariance (divisor n),
G = ZZ' and d is G's diagonal. Every test but Royston's is a function of these.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import hyp1f1, ndtr, ndtri

from enrichbench.model import Floats, Ids
from enrichbench.workflows.normality.shapiro import francia_weights, wilk_weights

CONSTANT = "a gene is constant"
SINGULAR = "the covariance is singular"
SMALLEST_EIGENVALUE = 1e-10
# Slices of G that stay in the processor's cache.
SLICE_VALUES = 100_000


class Statistics(NamedTuple):
    """What the six tests are computed from. Each field has a value for each matrix of a stack."""

    energy: Floats
    henze_zirkler: Floats
    royston_mean: Floats
    royston_df: Floats
    royston_unsigned_df: Floats
    skewness: Floats
    kurtosis: Floats
    fa: Floats
    tn_kurtosis: Floats
    tn_shapiro: Floats


def too_few_samples(n: int, p: int) -> str:
    """Why `n` samples are too few to test `p` genes, or '' if they are enough.

    With p + 1 samples, G is the same whatever the data.
    """
    return f"too few samples: {p} genes need {p + 2}" if n < p + 2 else ""


def unusable(stack: Floats) -> Ids:
    """Why each matrix cannot be tested, or ''."""
    reasons = np.full(len(stack), too_few_samples(*stack.shape[1:]), dtype=object)
    if not any(reasons):
        constant = (np.ptp(stack, axis=1) <= 1e-12 * np.abs(stack).max(axis=1)).any(axis=1)
        reasons[constant] = CONSTANT
        varying = np.flatnonzero(~constant)
        covariance = _covariance(_centred(stack[varying]))
        singular = np.linalg.eigvalsh(_correlation(covariance))[:, 0] < SMALLEST_EIGENVALUE
        reasons[varying[singular]] = SINGULAR
    return reasons


def statistics(stack: Floats) -> Statistics:
    """The statistics of one or more usable matrices."""
    step = max(SLICE_VALUES // stack.shape[1] ** 2, 1)
    parts = [_of_slice(stack[start : start + step]) for start in range(0, len(stack), step)]
    return Statistics(*np.concatenate(parts, axis=1))


def _of_slice(stack: Floats) -> Statistics:
    """The statistics of as many matrices as fit in the processor's cache."""
    _, n, p = stack.shape
    centred = _centred(stack)
    covariance = _covariance(centred)
    z = _whitened(centred, covariance)
    g = z @ z.transpose(0, 2, 1).copy()
    d = np.einsum("kii->ki", g).copy()
    squared_distances = np.maximum(d[:, :, None] + d[:, None, :] - 2 * g, 0)
    skewness = np.einsum("kij,kij->k", g * g, g) / (6 * n)
    if n < 20:
        skewness *= (p + 1) * (n + 1) * (n + 3) / (n * ((n + 1) * (p + 1) - 6))
    q, fourth = p * (p + 2), np.mean(d**2, axis=1)
    g.sort(axis=2)
    # A sample at the very centre gives no direction to project on.
    projections = np.divide((g @ wilk_weights(n)) ** 2, n * d, np.ones_like(d), where=d > 1e-20)
    projections.sort(axis=1)
    axes = (wilk_weights(n) @ np.sort(z, axis=1)) ** 2 / n
    correlations = _correlation(covariance)[:, *np.triu_indices(p, 1)]
    return Statistics(
        energy=_energy(squared_distances, d, p),
        henze_zirkler=_henze_zirkler(squared_distances, d, p),
        royston_mean=_royston_mean(centred),
        royston_df=_royston_df(correlations, n, p),
        royston_unsigned_df=_royston_df(np.abs(correlations), n, p),
        skewness=skewness,
        kurtosis=(fourth - q) * math.sqrt(n / (8 * q)),
        fa=1 - projections[:, 0],
        tn_kurtosis=(fourth - q * (n - 1) / (n + 1)) * math.sqrt(n / (8 * q)),
        tn_shapiro=1 - (axes.mean(axis=1) + projections[:, :p].mean(axis=1)) / 2,
    )


def _centred(stack: Floats) -> Floats:
    return stack - stack.mean(axis=1, keepdims=True)


def _covariance(centred: Floats) -> Floats:
    return centred.transpose(0, 2, 1) @ centred / centred.shape[1]


def _correlation(covariance: Floats) -> Floats:
    sd = np.sqrt(np.einsum("kii->ki", covariance))
    return covariance / (sd[:, :, None] * sd[:, None, :])


def _whitened(centred: Floats, covariance: Floats) -> Floats:
    """Z: each centred matrix times the symmetric inverse square root of its covariance."""
    values, vectors = np.linalg.eigh(covariance)
    # The covariance squares the condition number, so extreme matrices take the slower SVD.
    extreme = values[:, 0] < 1e-8 * values[:, -1]
    values[extreme] = 1
    z = centred @ (vectors / np.sqrt(values)[:, None, :] @ vectors.transpose(0, 2, 1))
    if extreme.any():
        left, _, right = np.linalg.svd(centred[extreme], full_matrices=False)
        z[extreme] = math.sqrt(centred.shape[1]) * left @ right
    return z


def _energy(squared_distances: Floats, d: Floats, p: int) -> Floats:
    """n(2 E|y - N| - E|N - N'| - mean |y - y'|), for Z rescaled to the divisor n - 1 as y."""
    n = d.shape[1]
    shrink, c = (n - 1) / n, math.exp(math.lgamma((p + 1) / 2) - math.lgamma(p / 2))
    to_normal = math.sqrt(2) * c * hyp1f1(-0.5, p / 2, -shrink * d / 2).mean(axis=1)
    within = math.sqrt(shrink) * np.sqrt(squared_distances).mean(axis=(1, 2))
    return n * (2 * to_normal - 2 * c - within)


def squared_bandwidth(n: int, p: int) -> float:
    """The square of the smoothing parameter that Henze and Zirkler recommend."""
    return (n * (2 * p + 1) / 4) ** (2 / (p + 4)) / 2


def _henze_zirkler(squared_distances: Floats, d: Floats, p: int) -> Floats:
    """The weighted distance between Z's characteristic function and the normal one."""
    n = d.shape[1]
    b = squared_bandwidth(n, p)
    within = np.exp(-b / 2 * squared_distances).mean(axis=(1, 2))
    to_normal = (1 + b) ** (-p / 2) * np.exp(-b * d / (2 + 2 * b)).mean(axis=1)
    return n * (within - 2 * to_normal + (1 + 2 * b) ** (-p / 2))


def _royston_mean(centred: Floats) -> Floats:
    """Each gene's W, or Shapiro-Francia's if its kurtosis is above 3, as a χ²₁; their mean."""
    n = centred.shape[1]
    ordered = np.sort(centred, axis=1)
    squares = ordered**2
    total = squares.sum(axis=1)
    heavy = n * np.sum(squares**2, axis=1) > 3 * total**2
    w = np.where(heavy, francia_weights(n) @ ordered, wilk_weights(n) @ ordered) ** 2 / total
    location = np.polyval([0.0038915, -0.083751, -0.31082, -1.5861], math.log(n))
    spread = np.exp(np.polyval([0.0030302, -0.082676, -0.4803], math.log(n)))
    z = (np.log(np.maximum(1 - w, 1e-300)) - location) / spread
    return np.mean(ndtri(ndtr(-z) / 2) ** 2, axis=1)


def _royston_df(r: Floats, n: int, p: int) -> Floats:
    """The number of independent genes that correlated ones are worth."""
    v = np.polyval([-0.0018034, 0.015124, 0, 0.21364], math.log(n))
    dependence = r * np.square(r * r) * (1 - 0.715 * (1 - r) ** 0.715 / v)
    return p / (1 + (p - 1) * dependence.mean(axis=1))
