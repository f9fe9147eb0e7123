"""Cleveland's robust locally linear smoother, with R's conventions.

statsmodels has the same smoother without R's cut-offs on the weights, which moves voom's p-values
by more than 1e-6.
"""

import numpy as np

from enrichbench.model import Floats
from enrichbench.stats._kernels.compiled import vector_kernel

ROBUSTNESS_PASSES = 3


def lowess(x: Floats, y: Floats, span: float) -> tuple[Floats, Floats]:
    """The points that are fitted, about 1% of the range apart; the curve is straight between."""
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    anchors = _anchors(x, 0.01 * (x[-1] - x[0]))
    neighbours = max(2, min(len(x), int(span * len(x) + 1e-7)))
    robustness = np.ones(len(x))
    for _ in range(ROBUSTNESS_PASSES + 1):
        fitted = _local_lines(x, y, robustness, anchors, neighbours)
        residuals = np.abs(y - np.interp(x, anchors, fitted))
        scale = 6 * np.median(residuals)
        if scale <= 1e-7 * residuals.mean():
            break
        u = residuals / scale
        robustness = np.where(u <= 0.001, 1, np.where(u <= 0.999, (1 - u**2) ** 2, 0))
    return anchors, fitted


def _anchors(x: Floats, spacing: float) -> Floats:
    anchors = [x[0]]
    while anchors[-1] < x[-1]:
        following, beyond = np.searchsorted(x, [anchors[-1], anchors[-1] + spacing], side="right")
        anchors.append(x[max(following, beyond - 1)])
    return np.array(anchors)


@vector_kernel
def _local_lines(
    x: Floats, y: Floats, robustness: Floats, anchors: Floats, neighbours: int
) -> Floats:
    fitted = np.empty(len(anchors))
    left = 0
    for index in range(len(anchors)):
        at = anchors[index]
        while left + neighbours < len(x) and at - x[left] > x[left + neighbours] - at:
            left += 1
        stop = left + neighbours
        reach = 1 / max(at - x[left], x[stop - 1] - at, 1e-200)
        while stop < len(x) and x[stop] == at:
            stop += 1
        near_x, near_y, near_robustness = x[left:stop], y[left:stop], robustness[left:stop]
        total = sum_x = sum_y = sum_xx = sum_xy = 0.0
        for i in range(stop - left):
            offset = near_x[i] - at
            u = abs(offset) * reach
            tricube = 1.0 if u <= 0.001 else (1 - u**3) ** 3 if u <= 0.999 else 0.0
            weight = tricube * near_robustness[i]
            total += weight
            sum_x += weight * offset
            sum_y += weight * near_y[i]
            sum_xx += weight * offset * offset
            sum_xy += weight * offset * near_y[i]
        if total <= 0:
            while x[stop - 1] > at:
                stop -= 1
            fitted[index] = y[stop - 1]
            continue
        mean_x, mean_y = sum_x / total, sum_y / total
        spread = sum_xx / total - mean_x**2
        fitted[index] = mean_y
        if spread > (0.001 * (x[-1] - x[0])) ** 2:
            fitted[index] -= mean_x * (sum_xy / total - mean_x * mean_y) / spread
    return fitted
