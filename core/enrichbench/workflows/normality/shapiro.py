"""The weights that turn sorted values into the Shapiro-Wilk and Shapiro-Francia statistics.

Either statistic is (weights . sorted values)² over the centred sum of squares.
"""

from functools import cache

import numpy as np
from scipy.special import ndtri

from enrichbench.model import Floats

# Royston's (1992) corrections to the largest two weights, as polynomials in 1/√n.
_CORRECTIONS = (
    (-2.706056, 4.434685, -2.071190, -0.147981, 0.221157, 0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0),
)


@cache
def francia_weights(n: int) -> Floats:
    """The weights of Shapiro and Francia's statistic: Blom's normal scores, of unit length."""
    scores = ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    return scores / np.linalg.norm(scores)


@cache
def wilk_weights(n: int) -> Floats:
    """The weights of Shapiro and Wilk's W, for four values or more."""
    weights, corrected = francia_weights(n).copy(), 2 if n > 5 else 1
    ends = weights[::-1][:corrected] + [np.polyval(c, n**-0.5) for c in _CORRECTIONS[:corrected]]
    middle = weights[corrected:-corrected]
    middle *= np.sqrt((1 - 2 * ends @ ends) / (middle @ middle))
    return np.concatenate([-ends, middle, ends[::-1]])
