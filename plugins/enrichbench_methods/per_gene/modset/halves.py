"""The two halves of the test, once each set's inflation is known, and their combination."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from enrichbench.model import Floats, Ints
from enrichbench.stats.ranks import statistic_ranks

SMALLEST_P = 1e-300


class Tested(NamedTuple):
    """Each set's p-value, and the z of its signed test, which is NaN if the genes have no signs."""

    p: Floats
    z: Floats | float = np.nan


def sizes_of(members: sparse.csr_array) -> Ints:
    return np.diff(members.indptr)


def surprise(scores: Floats) -> Floats:
    """The unsigned scores: minus the logarithm of the share of genes that rank as high."""
    return -np.log((statistic_ranks(-np.abs(scores)) - 0.5) / scores.shape[-1])


def one_way(
    sums: Floats, variance: Floats, inflation: Floats, dilution: Floats | float, df: float
) -> Floats:
    """The two-sided p-value of each set's sum of signed scores.

    `variance` is that of a sum of independent genes. `inflation`, on `df` degrees of freedom, is
    that of their noise. Real effects make the scores' variance `dilution` times the noise's, but
    are not correlated as it is, so they leave less of the inflation and of its uncertainty.
    """
    total = inflation - 1 + dilution
    t = sums / np.sqrt(variance * total / dilution)
    return 2 * special.stdtr(df * (total / inflation) ** 2, -np.abs(t))


def either_way(sums: Floats, variance: Floats, inflation: Floats, size: Ints, df: float) -> Floats:
    """The upper tail of each set's sum of centred unsigned scores.

    Each score is exponential, so the sum of independent ones is a gamma variable. Correlation
    makes it more skewed, and the uncertain inflation turns its normal score into a t.
    """
    standard = sums / np.sqrt(variance * inflation)
    shape = size / inflation**2
    tail = special.gammaincc(shape, np.maximum(shape + standard * np.sqrt(shape), 0))
    return special.stdtr(df / np.maximum(1 - 1 / inflation, 1e-3) ** 2, -normal_score(tail))


def normal_score(upper_tail: Floats) -> Floats:
    return -special.ndtri(np.clip(upper_tail, SMALLEST_P, 1 - 1e-16))


def combined(signed_p: Floats, sums: Floats, unsigned_p: Floats) -> Tested:
    """Simes' rule for two p-values."""
    least, most = np.minimum(signed_p, unsigned_p), np.maximum(signed_p, unsigned_p)
    return Tested(np.minimum(2 * least, most), np.sign(sums) * normal_score(signed_p / 2))
