"""Cleveland's robust locally linear smoother, with R's conventions.

statsmodels has the same smoother without R's cut-offs on the weights, which moves voom's p-values
by more than 1e-6.
"""

import numpy as np

from enrichbench.model import Floats

ROBUSTNESS_PASSES = 3


def lowess(x: Floats, y: Floats, span: float) -> tuple[Floats, Floats]:
    """Smooth `y` against `x`, with the share `span` of the points in each local fit.

    Returns the x and the fitted y of anchors that lie about 1% of the range apart. The curve is
    straight between them.
    """
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    anchors = _anchors(x, 0.01 * (x[-1] - x[0]))
    neighbours = max(2, min(len(x), int(span * len(x) + 1e-7)))
    windows, robustness = _windows(x, anchors, neighbours), np.ones(len(x))
    for _ in range(ROBUSTNESS_PASSES + 1):
        fitted = _local_lines(x, y, robustness, anchors, windows)
        residuals = np.abs(y - np.interp(x, anchors, fitted))
        scale = 6 * np.median(residuals)
        if scale <= 1e-7 * residuals.mean():
            break
        u = residuals / scale
        robustness = np.where(u <= 0.001, 1, np.where(u <= 0.999, (1 - u**2) ** 2, 0))
    return anchors, fitted


def _anchors(x: Floats, spacing: float) -> Floats:
    """Some of the sorted `x`. Each is the last within `spacing` of the one before, or the next."""
    anchors = [x[0]]
    while anchors[-1] < x[-1]:
        following, beyond = np.searchsorted(x, [anchors[-1], anchors[-1] + spacing], side="right")
        anchors.append(x[max(following, beyond - 1)])
    return np.array(anchors)


def _windows(x: Floats, anchors: Floats, neighbours: int) -> list[tuple[slice, Floats]]:
    """Each anchor's nearest points, and their tricube weights."""
    middles = (x[: len(x) - neighbours] + x[neighbours:]) / 2
    windows = []
    for at, left in zip(anchors, np.searchsorted(middles, anchors), strict=True):
        reach = max(at - x[left], x[left + neighbours - 1] - at, 1e-200)
        near = slice(left, max(left + neighbours, np.searchsorted(x, at, side="right")))
        u = np.abs(x[near] - at) / reach
        cubes = 1 - u * u * u
        weights = cubes * cubes * cubes
        weights[u <= 0.001], weights[u > 0.999] = 1, 0
        windows.append((near, weights))
    return windows


def _local_lines(
    x: Floats, y: Floats, robustness: Floats, anchors: Floats, windows: list[tuple[slice, Floats]]
) -> Floats:
    """The value at each anchor of the weighted least-squares line through its window."""
    centred = x - x.mean()
    terms = np.array([np.ones(len(x)), centred, y, centred**2, centred * y]) * robustness
    total, *sums = np.array([terms[:, near] @ weights for near, weights in windows]).T
    mean_x, mean_y, mean_xx, mean_xy = sums / np.where(total > 0, total, 1)
    spread = mean_xx - mean_x**2
    sloped = spread > (0.001 * (x[-1] - x[0])) ** 2
    slope = np.where(sloped, mean_xy - mean_x * mean_y, 0) / np.where(sloped, spread, 1)
    fitted = mean_y + slope * (anchors - x.mean() - mean_x)
    return np.where(total > 0, fitted, y[np.searchsorted(x, anchors, side="right") - 1])
