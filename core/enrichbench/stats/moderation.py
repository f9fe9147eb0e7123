"""limma's empirical Bayes moderation of gene variances (Smyth 2004)."""

from typing import NamedTuple

import numpy as np
from scipy import special

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.linear import Fit, t_ratio

VARIANCE_FLOOR = 1e-5


class Prior(NamedTuple):
    """A scaled inverse chi-squared prior on the variances. `df` may be infinite."""

    df: Floats
    variance: Floats

    def shrink(self, variance: Floats, df: float | Ints) -> Floats:
        """The posterior variance of an estimate on `df` degrees of freedom."""
        own_share = df / (self.df + df)
        return own_share * variance + (1 - own_share) * self.variance


class Moderated(NamedTuple):
    """Moderated t statistics, their degrees of freedom, and the prior that gave them."""

    t: Floats
    df: Floats
    prior: Prior

    @property
    def p(self) -> Floats:
        return 2 * special.stdtr(self.df, -np.abs(self.t))


def moderate(fit: Fit, trend: Floats | None = None) -> Moderated:
    """Moderated t. The prior follows `trend`, each gene's mean expression, if that is given."""
    prior = estimate_prior(fit.variance, fit.df, trend)
    if fit.effect.ndim == 2 and trend is None:
        # Many labellings are worth a compiled kernel. The formula is the same as below.
        own_share = fit.df / (prior.df + fit.df)
        factors = fit.unscaled * own_share, fit.unscaled * (1 - own_share) * prior.variance
        t = _moderated_t(fit.effect, fit.variance, *factors)
    else:
        t = t_ratio(fit.effect, np.sqrt(fit.unscaled * prior.shrink(fit.variance, fit.df)))
    return Moderated(t, np.minimum(fit.df + prior.df, len(t) * np.mean(fit.df)), prior)


@vector_kernel
def _moderated_t(effect: Floats, variance: Floats, slope: Floats, offset: Floats) -> Floats:
    t = np.empty(effect.shape)
    for gene in range(effect.shape[0]):
        for j in range(effect.shape[1]):
            t[gene, j] = effect[gene, j] / np.sqrt(
                max(slope[j] * variance[gene, j] + offset[j], 1e-24)
            )
    return t


def estimate_prior(variance: Floats, df: int | Ints, trend: Floats | None = None) -> Prior:
    """Estimate the prior from the mean and variance of the genes' log variances.

    `variance` is a vector over genes, or genes by labellings. With a vector, each gene may have
    its own `df`, and the prior may follow `trend`.
    """
    if len(variance) == 1:
        return Prior(np.zeros(variance.shape[1:]), variance[0])
    if variance.ndim == 1:
        basis = np.ones((len(variance), 1)) if trend is None else spline_basis(trend)
        prior_df, coefficients = fit_prior(variance, df, basis)
        if trend is not None:
            return Prior(prior_df, np.exp(basis @ coefficients))
        # With infinite degrees of freedom, all genes have one variance, which is their mean.
        mean = np.maximum(variance, _floor(variance)).mean()
        return Prior(prior_df, np.where(np.isinf(prior_df), mean, np.exp(coefficients[0])))
    variance = np.ascontiguousarray(variance)
    floor, mean = _floor_and_mean(variance)
    middle, scatter = _log_moments(variance, floor)
    prior_df = _prior_df(scatter - special.zeta(2, df / 2))
    shrunk = np.exp(middle - _log_bias(df) + _log_bias(prior_df))
    return Prior(prior_df, np.where(np.isfinite(prior_df), shrunk, mean))


def fit_prior(
    variance: Floats, df: int | Ints, basis: Floats, most_df: float = np.inf
) -> tuple[Floats, Floats]:
    """Estimate a prior whose log variance is a linear function of the columns of `basis`.

    The basis must span the constant. Returns the prior's degrees of freedom, which are at most
    `most_df`, and the function's coefficients.
    """
    logs = np.log(np.maximum(variance, _floor(variance))) - _log_bias(df)
    # Fitting a column of ones too gives the coefficients that add a constant to the function.
    targets = np.column_stack([logs, np.ones(len(logs))])
    coefficients, _, rank, _ = np.linalg.lstsq(basis, targets)
    fitted, constant = coefficients.T
    scatter = np.sum((logs - basis @ fitted) ** 2) / max(len(logs) - rank, 1)
    prior_df = np.minimum(_prior_df(scatter - np.mean(special.zeta(2, df / 2))), most_df)
    return prior_df, fitted + constant * _log_bias(prior_df)


def _floor(variance: Floats) -> Floats:
    """The least variance that is allowed, so that a constant gene has a finite logarithm."""
    median = np.median(variance, axis=-1)
    return VARIANCE_FLOOR * np.where(median > 0, median, 1)


def _log_bias(df: int | Ints | Floats) -> Floats:
    """The mean logarithm of a variance's estimate, less that of the variance."""
    half = np.where(np.isfinite(df), df, 1) / 2
    return np.where(np.isfinite(df), special.digamma(half) - np.log(half), 0)


def _prior_df(excess: Floats) -> Floats:
    """The prior's degrees of freedom, from the log variances' scatter beyond sampling error."""
    return np.where(excess > 0, 2 * _inverse_trigamma(np.where(excess > 0, excess, 1)), np.inf)


def _floor_and_mean(variance: Floats) -> tuple[Floats, Floats]:
    """Each column's floor, a fraction of its median, and its mean once raised to that."""
    least, mean = _least_and_mean(variance)
    # Medians are slow. One is at most twice the mean, which shows that most columns lie wholly
    # above their floor. Their smallest value then serves as the floor, and changes nothing.
    low = np.flatnonzero(least <= 2 * VARIANCE_FLOOR * mean)
    if len(low):
        rows = np.ascontiguousarray(variance.T)[low]
        least[low] = _floor(rows)
        mean[low] = np.maximum(rows, least[low, None]).mean(axis=1)
    return least, mean


@vector_kernel
def _least_and_mean(values: Floats) -> tuple[Floats, Floats]:
    least, mean = np.full(values.shape[1], 1e300), np.zeros(values.shape[1])
    for row in range(values.shape[0]):
        for j in range(values.shape[1]):
            least[j] = min(least[j], values[row, j])
            mean[j] += values[row, j] / values.shape[0]
    return least, mean


@vector_kernel
def _log(x: float) -> float:
    """The logarithm of a positive number, in operations that have SIMD forms, unlike libm's."""
    bits = np.float64(x).view(np.uint64)
    exponent = (bits + np.uint64(0x00095F619980C433)) >> np.uint64(52)
    # The mantissa lies between the roots of 1/2 and 2, where ten terms of this series are exact.
    mantissa = np.uint64(bits - ((exponent - np.uint64(1023)) << np.uint64(52))).view(np.float64)
    s = (mantissa - 1) / (mantissa + 1)
    z = s * s
    tail = 1 / 11 + z * (1 / 13 + z * (1 / 15 + z * (1 / 17 + z / 19)))
    series = 1 + z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * (1 / 9 + z * tail))))
    return 2 * s * series + float(np.int32(np.int32(exponent) - 1023)) * 0.6931471805599453


@vector_kernel
def _log_moments(variance: Floats, floor: Floats) -> Floats:
    """The mean and the variance of each column's logarithms."""
    rows, width = variance.shape
    mean, square = np.zeros(width), np.zeros(width)
    for row in range(rows):
        for j in range(width):
            log = _log(max(variance[row, j], floor[j]))
            mean[j] += log
            square[j] += log * log
    moments = np.empty((2, width))
    for j in range(width):
        moments[0, j], moments[1, j] = (
            mean[j] / rows,
            (square[j] - mean[j] ** 2 / rows) / (rows - 1),
        )
    return moments


def spline_basis(x: Floats) -> Floats:
    """A natural cubic spline with up to four knots, at the quantiles of `x`."""
    wanted = 1 + sum(len(x) >= size for size in (3, 6, 30))
    knots = np.unique(np.quantile(x, np.linspace(0, 1, wanted)))
    if len(knots) < 2:
        return np.ones((len(x), 1))
    scaled, knots = ((each - knots[0]) / np.ptp(knots) for each in (x, knots))
    cubes = np.maximum(scaled[:, None] - knots[:-1], 0) ** 3 / (1 - knots[:-1])
    return np.column_stack([np.ones(len(x)), scaled, cubes[:, :-1] - cubes[:, -1:]])


def _inverse_trigamma(value: Floats) -> Floats:
    # Newton's method on 1 / trigamma, which is nearly linear, converges from this start.
    root = 0.5 + 1 / value
    for _ in range(50):
        current = special.zeta(2, root)
        step = current * (current / value - 1) / (2 * special.zeta(3, root))
        root = root + step
        if np.all(np.abs(step) < 1e-12 * root):
            break
    return root
