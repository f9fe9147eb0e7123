"""The beta-binomial distribution: its maximum-likelihood fit, and its upper tail."""

import math

import numpy as np

from enrichbench.model import Ints
from enrichbench.stats.kernels import kernel

# With alpha + beta at this many times the trials, the variance is binomial to six digits.
BINOMIAL_LIMIT = 1e6
# From here on, the asymptotic series below are good to 1e-13.
SERIES_FROM = 100.0
MAX_STEPS = 200


@kernel
def fit(counts: Ints, trials: int) -> tuple[float, float]:
    """The most likely alpha and beta, for counts that are neither all 0 nor all `trials`.

    Counts that vary less than binomial ones are most likely in the binomial limit. Otherwise
    Newton steps start from the moment estimates. They are taken in the log odds of the mean and in
    log(alpha + beta), which are nearly independent.
    """
    draws = len(counts)
    mean, variance, largest = 0.0, 0.0, 0
    for count in counts:
        mean += count
        largest = max(largest, count)
    mean /= draws
    exceeding = np.zeros(largest)
    for count in counts:
        variance += (count - mean) ** 2 / draws
        if count:
            exceeding[count - 1] += 1
    for j in range(largest - 1, 0, -1):
        exceeding[j - 1] += exceeding[j]

    share, limit = mean / trials, BINOMIAL_LIMIT * trials
    excess = variance / (mean * (1 - share)) - 1
    if trials == 1 or excess * BINOMIAL_LIMIT < 1:
        return share * limit, (1 - share) * limit
    size = max((trials - 1) / excess - 1, 0.01)
    for _ in range(MAX_STEPS):
        alpha, beta = share * size, (1 - share) * size
        # The log likelihood is A(alpha) + B(beta) - C(alpha + beta). These are the first
        # derivatives of the three, and the second ones without their minus sign.
        a1 = a2 = 0.0
        b1, b2 = _reciprocal_sums(beta, trials)
        c1, c2 = _reciprocal_sums(size, trials)
        for j in range(largest):
            weight = exceeding[j] / draws
            hit, miss = 1 / (alpha + j), 1 / (beta + (trials - 1 - j))
            a1, a2 = a1 + weight * hit, a2 + weight * hit * hit
            b1, b2 = b1 - weight * miss, b2 - weight * miss * miss
        odds_step = (a1 - b1) / ((a2 + b2) * alpha * (1 - share))
        slope = alpha * a1 + beta * b1 - size * c1
        bend = alpha * alpha * a2 + beta * beta * b2 - size * size * c2 - slope
        size_step = slope / bend if bend > abs(slope) else math.copysign(1.0, slope)
        odds = share / (1 - share) * math.exp(min(max(odds_step, -1.0), 1.0))
        share, size = odds / (1 + odds), min(max(size * math.exp(size_step), 1e-6), limit)
        if abs(odds_step) + abs(size_step) < 1e-7:
            break
    return share * size, (1 - share) * size


@kernel
def mid_tail(k: int, trials: int, alpha: float, beta: float) -> float:
    """P(X > k) + P(X = k) / 2, summed away from the mean so that a small tail stays precise."""
    log_mass = (
        _log_rising(trials - k + 1.0, k)
        - math.lgamma(k + 1.0)
        + _log_rising(alpha, k)
        + _log_rising(beta, trials - k)
        - _log_rising(alpha + beta, trials)
    )
    term, total = 1.0, 0.5
    if k * (alpha + beta) < trials * alpha:
        for x in range(k, 0, -1):
            term *= x / (trials - x + 1) * (beta + trials - x) / (alpha + x - 1)
            total += term
        return max(1 - total * math.exp(log_mass), 0.0)
    for x in range(k, trials):
        term *= (trials - x) / (x + 1) * (alpha + x) / (beta + (trials - x - 1))
        total += term
        # With beta below 1, the terms rise again towards the end.
        if term < 1e-17 * total and beta >= 1:
            break
    return min(total * math.exp(log_mass), 1.0)


@kernel
def _log_rising(x: float, n: int) -> float:
    """log(x (x + 1) ... (x + n - 1)). For a large x, a difference of lgammas would cancel."""
    end = x + n
    if x < SERIES_FROM:
        return math.lgamma(end) - math.lgamma(x)
    correction = (1 / end - 1 / x) / 12 - (1 / end**3 - 1 / x**3) / 360
    return (x - 0.5) * math.log1p(n / x) + n * (math.log(end) - 1) + correction


@kernel
def _reciprocal_sums(x: float, n: int) -> tuple[float, float]:
    """The sums of 1 / (x + j) and of its square, over j from 0 to n - 1."""
    first = second = 0.0
    while n and x < SERIES_FROM:
        first, second = first + 1 / x, second + 1 / (x * x)
        x, n = x + 1, n - 1
    if n:
        u, v = 1 / x, 1 / (x + n)
        first += math.log1p(n * u) + n * u * v / 2 + (u**2 - v**2) / 12 - (u**4 - v**4) / 120
        second += n * u * v + (u**2 - v**2) / 2 + (u**3 - v**3) / 6 - (u**5 - v**5) / 30
    return first, second
