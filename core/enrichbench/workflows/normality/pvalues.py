"""From statistics to p-values.

The `calibrated` conventions refer every test to a simulated null, counting ties and the observed
matrix, so that each rejects 5% of normal matrices and none gives p = 0. The `original` ones are
those of the R packages as Ho et al. (2021) used them.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import chdtrc, ndtr

from enrichbench.base.digests import derive_seed
from enrichbench.model import Floats, Ids, Ints
from enrichbench.workflows.normality.statistics import (
    Statistics,
    squared_bandwidth,
    statistics,
    unusable,
)

TESTS = ("energy", "henze-zirkler", "royston", "mardia", "fa", "tn")
Conventions = Literal["calibrated", "original"]
DRAWN_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class SimulatedNull:
    """Each test's sorted scores on standard normal matrices of one shape.

    `kurtosis_limits` are the 1% and 99% points of the kurtosis, which the TN test needs.
    """

    scores: dict[str, Floats]
    kurtosis_limits: Floats

    @property
    def draws(self) -> int:
        return len(self.scores[TESTS[0]])

    def above(self, test: str, score: Floats, ties: bool) -> Ints:
        """How many simulated scores exceed each `score`, or with `ties` at least reach it."""
        return self.draws - np.searchsorted(self.scores[test], score, "left" if ties else "right")


class TestResults(NamedTuple):
    """P-values, with a row for each test. A matrix without them has NaN, and one of `reasons`."""

    p: Floats
    reasons: Ids


def simulate_null(n: int, p: int, draws: int, seed: int) -> SimulatedNull:
    """The null distribution of every test, for `n` samples of `p` genes."""
    rng = np.random.default_rng(derive_seed(seed, "normality null", n, p))
    counts = np.diff([*range(0, draws, DRAWN_AT_ONCE), draws])
    parts = [statistics(rng.standard_normal((count, n, p))) for count in counts]
    drawn = Statistics(*np.concatenate(parts, axis=1))
    limits = np.quantile(drawn.tn_kurtosis, [0.01, 0.99])
    return SimulatedNull({test: np.sort(x) for test, x in scores(drawn, p, limits).items()}, limits)


def assess(
    stack: Floats, null: SimulatedNull, conventions: Conventions = "calibrated"
) -> TestResults:
    """Test each of a stack of samples-by-genes matrices against the null of their shape."""
    reasons = unusable(stack)
    values = np.full((len(TESTS), len(stack)), np.nan)
    if (usable := reasons == "").any():
        convert = _original if conventions == "original" else _calibrated
        by_test = convert(statistics(stack[usable]), null, *stack.shape[1:])
        values[:, usable] = [by_test[test] for test in TESTS]
    return TestResults(values, reasons)


def scores(found: Statistics, p: int, kurtosis_limits: Floats) -> dict[str, Floats]:
    """What each test ranks matrices by; larger is less normal."""
    low, high = kurtosis_limits
    ordinary = (found.tn_kurtosis >= low) & (found.tn_kurtosis <= high)
    return {
        "energy": found.energy,
        "henze-zirkler": found.henze_zirkler,
        # Turning a gene's sign leaves its W as it is, so it must not change the p-value.
        "royston": -_royston(found.royston_mean, found.royston_unsigned_df),
        "mardia": -np.minimum(*mardia(found, p)),
        "fa": found.fa,
        "tn": np.where(ordinary, found.tn_shapiro, 1),
    }


def _calibrated(found: Statistics, null: SimulatedNull, n: int, p: int) -> dict[str, Floats]:
    """Each test's p-value from its rank among the simulated scores."""
    return {
        test: (null.above(test, score, ties=True) + 1) / (null.draws + 1)
        for test, score in scores(found, p, null.kurtosis_limits).items()
    }


def _original(found: Statistics, null: SimulatedNull, n: int, p: int) -> dict[str, Floats]:
    """Each test's p-value as its R package computes it."""
    score = scores(found, p, null.kurtosis_limits)
    return {
        "energy": null.above("energy", score["energy"], ties=True) / null.draws,
        "henze-zirkler": _henze_zirkler(found.henze_zirkler, n, p),
        "royston": _royston(found.royston_mean, found.royston_df),
        "mardia": -score["mardia"],
        "fa": null.above("fa", score["fa"], ties=False) / null.draws,
        "tn": null.above("tn", score["tn"], ties=False) / null.draws,
    }


def mardia(found: Statistics, p: int) -> tuple[Floats, Floats]:
    """The large-sample p-values of skewness and kurtosis."""
    return chdtrc(p * (p + 1) * (p + 2) / 6, found.skewness), 2 * ndtr(-np.abs(found.kurtosis))


def _royston(mean: Floats, df: Floats) -> Floats:
    return chdtrc(df, df * mean)


def _henze_zirkler(statistic: Floats, n: int, p: int) -> Floats:
    """The upper tail of the lognormal with the statistic's limiting mean and variance."""
    b, q = squared_bandwidth(n, p), p * (p + 2)
    a, w = 1 + 2 * b, (1 + b) * (1 + 3 * b)
    mean = 1 - a ** (-p / 2) * (1 + p * b / a + q * b**2 / (2 * a**2))
    variance = (
        2 * (1 + 4 * b) ** (-p / 2)
        + 2 * a**-p * (1 + 2 * p * b**2 / a**2 + 3 * q * b**4 / (4 * a**4))
        - 4 * w ** (-p / 2) * (1 + 3 * p * b**2 / (2 * w) + q * b**4 / (2 * w**2))
    )
    log_variance = math.log1p(variance / mean**2)
    return ndtr(-(np.log(statistic / mean) + log_variance / 2) / math.sqrt(log_variance))
