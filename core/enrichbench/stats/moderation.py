"""limma's empirical Bayes moderation of gene variances (Smyth 2004)."""

from typing import NamedTuple

import numpy as np
from scipy import special

from enrichbench.model import Floats
from enrichbench.stats._kernels.compiled import vector_kernel
from enrichbench.stats.linear import Fit, t_ratio

VARIANCE_FLOOR = 1e-5


class Prior(NamedTuple):
    """A scaled inverse chi-squared prior on the variances. `df` may be infinite."""

    df: Floats
    variance: Floats

    def shrink(self, variance: Floats, df: int) -> Floats:
        own_share = df / (self.df + df)
        return own_share * variance + (1 - own_share) * self.variance


class Moderated(NamedTuple):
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
        own_share = fit.df / (prior.df + fit.df)
        factors = fit.unscaled * own_share, fit.unscaled * (1 - own_share) * prior.variance
        t = _moderated_t(fit.effect, fit.variance, *factors)
    else:
        t = t_ratio(fit.effect, np.sqrt(fit.unscaled * prior.shrink(fit.variance, fit.df)))
    return Moderated(t, np.minimum(fit.df + prior.df, len(t) * fit.df), prior)


@vector_kernel
def _moderated_t(effect: Floats, variance: Floats, slope: Floats, offset: Floats) -> Floats:
    t = np.empty(effect.shape)
    for gene in range(effect.shape[0]):
        for j in range(effect.shape[1]):
            t[gene, j] = effect[gene, j] / np.sqrt(
                max(slope[j] * variance[gene, j] + offset[j], 1e-24)
            )
    return t


def estimate_prior(variance: Floats, df: int, trend: Floats | None = None) -> Prior:
    """Match the moments of log variances, which run over the first axis."""
    if len(variance) == 1:
        return Prior(np.zeros(variance.shape[1:]), variance[0])
    columns = np.ascontiguousarray(variance).reshape(len(variance), -1)
    floor, mean = _floor_and_mean(columns)
    if trend is None:
        middle, scatter = _log_moments(columns, floor).reshape(2, *variance.shape[1:])
    else:
        logs = np.log(np.maximum(variance, floor))
        middle, parameters = _spline_fit(logs, trend)
        scatter = np.sum((logs - middle) ** 2) / (len(logs) - parameters)
    excess = scatter - special.zeta(2, df / 2)
    finite = excess > 0
    half_df = _inverse_trigamma(np.where(finite, excess, 1))
    scale = np.exp(middle - special.digamma(df / 2)) * df / 2
    limit = scale if trend is not None else mean.reshape(variance.shape[1:])
    shrunk = scale * np.exp(special.digamma(half_df)) / half_df
    return Prior(np.where(finite, 2 * half_df, np.inf), np.where(finite, shrunk, limit))


def _floor_and_mean(variance: Floats) -> tuple[Floats, Floats]:
    """Each column's floor, a fraction of its median, and its mean once raised to that."""
    least, mean = _least_and_mean(variance)
    # A median is at most twice the mean, so most columns are seen not to reach their floor.
    low = np.flatnonzero(least <= 2 * VARIANCE_FLOOR * mean)
    if len(low):
        rows = np.ascontiguousarray(variance.T)[low]
        median = np.median(rows, axis=1)
        least[low] = VARIANCE_FLOOR * np.where(median > 0, median, 1)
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


def _spline_fit(logs: Floats, x: Floats) -> tuple[Floats, int]:
    """Fitted values of a natural cubic spline with up to four knots, and their number."""
    from scipy.interpolate import CubicSpline

    wanted = 1 + sum(len(x) >= size for size in (3, 6, 30))
    knots = np.unique(np.quantile(x, np.linspace(0, 1, wanted)))
    if len(knots) < 2:
        return logs.mean(axis=0), 1
    basis = CubicSpline(knots, np.eye(len(knots)), bc_type="natural")(x)
    coefficients, _, rank, _ = np.linalg.lstsq(basis, logs)
    return basis @ coefficients, int(rank)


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
