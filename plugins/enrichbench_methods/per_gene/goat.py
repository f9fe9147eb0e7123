"""GOAT: the mean of squared ranks, against a skew-normal fit to that of random sets."""

from functools import cache
from typing import Literal

import numpy as np
from scipy import special

from enrichbench.model import Floats, Genes, Ints, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.ranks import average_ranks

HALF_NORMAL_MEAN = np.sqrt(2 / np.pi)


def _unstandardised(z: Floats, xi: Floats) -> tuple[Floats, Floats]:
    """Places from the mode of Fernandez and Steel's skew normal, and its standard deviation."""
    mean = HALF_NORMAL_MEAN * (xi - 1 / xi)
    deviation = np.sqrt(xi**2 + xi**-2 - 1 - mean**2)
    return z * deviation + mean, deviation


def _upper_tail(z: Floats, xi: Floats) -> Floats:
    x, _ = _unstandardised(z, xi)
    above, below = 2 * xi**2 * special.ndtr(-x / xi), 2 * special.ndtr(x * xi)
    return np.where(x >= 0, above, 1 + xi**2 - below) / (1 + xi**2)


@cache
def _likeliest() -> tuple[Floats, Floats]:
    """For each xi, the skewness at which it is the likeliest, for a mean of many genes.

    That mean has the density phi(z) (1 + skewness He3(z) / 6), so the expected slope of the log
    likelihood is linear in the skewness.
    """
    z, xi, step = np.linspace(-7, 7, 1401)[:, None], np.linspace(1, 1.6, 61), 1e-5

    def log_density(xi: Floats) -> Floats:
        x, deviation = _unstandardised(z, xi)
        return np.log(deviation / (xi + 1 / xi)) - np.where(x >= 0, x / xi, x * xi) ** 2 / 2

    slope = (log_density(xi + step) - log_density(xi - step)) * np.exp(-(z**2) / 2)
    return -6 * slope.sum(axis=0) / np.sum(slope * (z**3 - 3 * z), axis=0), xi


def _among_random_sets(sums: Floats, sizes: Ints, n: int) -> tuple[Floats, Floats]:
    """The tail and the z of sums of squared ranks, by the moments of draws without replacement."""
    scores = np.arange(1.0, n + 1) ** 2
    centred, left = scores - scores.mean(), n - sizes.astype(float)
    z = (sums - sizes * scores.mean()) / np.sqrt(sizes * left / (n - 1) * np.mean(centred**2))
    skewness = np.mean(centred**3) / centred.std() ** 3 * (left - sizes) / (n - 2)
    skewness *= np.sqrt((n - 1) / (sizes * left))
    return _upper_tail(z, np.interp(skewness, *_likeliest())), z


@method(
    family="per-gene",
    signed=True,
    citation="Koopmans 2024",
    doi="10.1038/s42003-024-06454-5",
    departures="The null is fitted from its exact moments, where the package fits 500,000 random "
    "sets. Sets of any size are tested, and tied genes share their mean rank. A ranking without "
    "fold changes is taken as it is.",
    agreement="p-values agree with goat 1.1.2 within the Monte Carlo error of its null.",
)
def goat(genes: Genes, sets: Sets, *, by: Literal["effect", "significance"] = "effect") -> Result:
    """The set's mean squared rank by fold change, from the top and from the bottom.

    The p-value is twice the smaller tail. By `significance`, there is one test of ranks of |t|.
    """
    values = np.abs(genes.t) if by == "significance" else vars(genes).get("effect")
    ranks = np.array([average_ranks(row) for row in (genes.t if values is None else values)])
    up = sets.sum(ranks**2)
    if by == "significance":
        return Result(*_among_random_sets(up, sets.sizes, sets.n_genes))
    down = sets.sum((sets.n_genes + 1 - ranks) ** 2)
    tail, _ = _among_random_sets(np.maximum(up, down), sets.sizes, sets.n_genes)
    return Result(np.minimum(2 * tail, 1), (up - down) / sets.sizes / sets.n_genes**2)
