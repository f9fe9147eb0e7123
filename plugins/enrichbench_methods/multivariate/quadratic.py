"""Quadratic forms r'Kr in a unit contrast r, and their distribution when r points anywhere."""

import cmath
import math

import numpy as np

from enrichbench.model import Floats
from enrichbench.stats.kernels import kernel, vector_kernel

# An eigenvalue this near the form's value, relative to the largest, is equal to it.
ROUNDING = 1e-14


@vector_kernel
def squared_lengths(matrix: Floats, contrasts: Floats) -> Floats:
    """|Ar|² for each row r. Unlike BLAS, it rounds alike however many rows there are."""
    lengths = np.zeros(len(contrasts))
    for case in range(len(contrasts)):
        for i in range(matrix.shape[0]):
            along = 0.0
            for j in range(matrix.shape[1]):
                along += matrix[i, j] * contrasts[case, j]
            lengths[case] += along * along
    return lengths


@vector_kernel
def quadratic_forms(matrix: Floats, contrasts: Floats) -> Floats:
    """r'Kr for each row r. Unlike BLAS, it rounds alike however many rows there are."""
    forms = np.zeros(len(contrasts))
    for case in range(len(contrasts)):
        for i in range(matrix.shape[0]):
            along = 0.0
            for j in range(matrix.shape[1]):
                along += matrix[i, j] * contrasts[case, j]
            forms[case] += along * contrasts[case, i]
    return forms


def rotation_tail(spectrum: Floats, dimensions: int, observed: Floats) -> Floats:
    """P(r'Kr >= observed) for r uniform on the sphere of the contrasts' `dimensions`.

    That is P(Σ(λ - observed)χ²₁ >= 0) over K's eigenvalues λ in that space, zeros included.
    `spectrum` is increasing, and may have more or fewer zeros.
    """
    largest = spectrum[-dimensions:]
    eigenvalues = np.zeros(dimensions)
    eigenvalues[: len(largest)] = largest / largest[-1]
    return _tails(eigenvalues, observed / largest[-1])


@kernel
def _tails(eigenvalues: Floats, observed: Floats) -> Floats:
    tails, weights = np.empty(len(observed)), np.empty(len(eigenvalues))
    for case in range(len(observed)):
        for k in range(len(weights)):
            gap = eigenvalues[k] - observed[case]
            weights[k] = gap if abs(gap) > ROUNDING else 0.0
        tails[case] = chance_positive(weights)
    return tails


@kernel
def chance_positive(weights: Floats) -> float:
    """P(Σ wχ²₁ >= 0), with a small relative error however far out in the tail.

    It is the integral of M(s)/(2πis) up any line Re s = c > 0 on which the moment generating
    function M exists. Imhof's formula takes c = 0, and loses a small tail to cancellation.
    Through the saddlepoint the integrand has the size of the answer.
    """
    top = bottom = 0.0
    for weight in weights:
        top, bottom = max(top, weight), min(bottom, weight)
    if bottom == 0 or top == 0:
        return 1.0 if bottom == 0 else 0.0

    c = _saddlepoint(weights, 0.5 / top)
    slopes = np.empty(len(weights))
    log_m, curvature = 0.0, 2 / c**2
    for k in range(len(weights)):
        slopes[k] = 2 * weights[k] / (1 - 2 * weights[k] * c)
        log_m -= 0.5 * math.log1p(-2 * weights[k] * c)
        curvature += slopes[k] ** 2

    # With Im s = width sinh(u) the trapezoid rule converges geometrically. Many equal weights
    # make the integrand oscillate, at a rate that grows as the root of their number.
    width, step = 1 / math.sqrt(curvature), min(0.15, 1.1 / math.sqrt(len(weights)))
    total, u, decay = 0.5 / c, 0.0, 1.0 + 0j
    while abs(decay) > 1e-14:
        u += step
        height = width * math.sinh(u)
        decay = _decay(slopes, height)
        total += math.cosh(u) * (decay / complex(c, height)).real
    return min(1.0, math.exp(log_m) * total * width * step / math.pi)


@kernel
def _saddlepoint(weights: Floats, limit: float) -> float:
    """Where M(s)/s is least on (0, limit). The integral is the same anywhere near it."""
    low, high = 0.0, limit
    for _ in range(24):
        middle = (low + high) / 2
        slope = -1 / middle
        for weight in weights:
            slope += weight / (1 - 2 * weight * middle)
        low, high = (low, middle) if slope > 0 else (middle, high)
    return (low + high) / 2


@kernel
def _decay(slopes: Floats, height: float) -> complex:
    """M(c + i height)/M(c), which is Π(1 - i slope height)^(-1/2), by one square root."""
    product, branch = 1.0 + 0j, 1.0
    for slope in slopes:
        turned = product * complex(1.0, -slope * height)
        # A factor turns by less than a right angle, so no crossing of the root's cut is missed.
        if turned.real < 0 and (turned.imag < 0) != (product.imag < 0):
            branch = -branch
        product = turned
        if abs(product.real) > 1e100:
            return 0j
    return branch / cmath.sqrt(product)
