"""QuSAGE: the distribution of a set's mean fold change, as a sum of the genes' t distributions."""

import numpy as np
from scipy import sparse, special

from enrichbench.model import Bools, Design, Floats, Result, Sets
from enrichbench.registry import Skip, method, prepared
from enrichbench.stats.linear import GroupMoments

LEAST_VARIANCE, LEAST_DF = 1e-8, 3
# The table of the t distribution's characteristic function: its rows, and its steps in log u.
DF_STEPS, STEP, LOWEST, HIGHEST = 128, 0.01, -12.0, 8.0
STRIDE = 25
# The inversion's nodes, in reciprocal standard deviations of the sum.
NODES = (np.arange(256) + 0.5) * 2 * np.pi / 100
# Beyond these, the inversion's own error would show.
LEAST_INVERTED, FARTHEST_INVERTED = 1e-6, 30


@prepared
def _table() -> Floats:
    """log(-log) of the characteristic function of t, by LEAST_DF / df and by log u.

    A t is a normal whose precision is gamma distributed, and that is integrated out.
    """
    squares = np.exp(2 * np.arange(LOWEST, HIGHEST + STEP / 2, STEP))[:, None] / 2
    rows = [np.log(squares[:, 0])]
    for shape in LEAST_DF * DF_STEPS / np.arange(1, DF_STEPS + 1) / 2:
        logs = np.linspace(-9 / np.sqrt(shape) - 40 / shape, 9 / np.sqrt(shape), 300)
        weights = special.log_softmax(shape * (logs - np.exp(logs)))
        exponents = -squares * np.exp(-logs)
        near = -np.log1p(np.maximum(np.expm1(exponents) @ np.exp(weights), -0.6))
        rows.append(np.log(np.where(near < 0.5, near, -special.logsumexp(exponents + weights, 1))))
    return np.array(rows)


def _exponents(error: Floats, df: Floats) -> tuple[Floats, Floats]:
    """A grid of log u, and on it minus the log of each gene's characteristic function."""
    first = np.log(NODES[0] / np.sqrt(3 * error @ error))
    grid = np.arange(first, np.log(NODES[-1] / error.min()) + STRIDE * STEP, STRIDE * STEP)
    table, row = _table(), np.minimum(DF_STEPS * LEAST_DF / df, DF_STEPS - 1e-9)[:, None]
    column = (np.log(error)[:, None] + grid - LOWEST) / STEP
    # Beyond the table, its end slopes go on.
    i, j = row.astype(int), np.clip(column.astype(int), 0, table.shape[1] - 2)
    at, across = i * table.shape[1] + j, column - j
    below, above = (
        table.take(x) * (1 - across) + table.take(x + 1) * across for x in (at, at + table.shape[1])
    )
    return grid, np.exp(below + (above - below) * (row - i))


def _inverted(z: Floats, deviation: Floats, grid: Floats, exponents: Floats) -> Floats:
    """Two-sided tails by Gil-Pelaez's formula, from each set's exponent on the grid."""
    from scipy.interpolate import CubicSpline

    pieces = CubicSpline(grid, np.log(exponents), axis=1).c.reshape(4, -1)
    places = np.log(NODES) - np.log(deviation)[:, None] - grid[0]
    piece = np.clip((places / (STRIDE * STEP)).astype(int), 0, len(grid) - 2)
    at, x = piece * len(z) + np.arange(len(z))[:, None], places - piece * STRIDE * STEP
    logs = ((pieces[0, at] * x + pieces[1, at]) * x + pieces[2, at]) * x + pieces[3, at]
    terms = np.exp(-np.exp(logs)) * np.sin(z[:, None] * NODES)
    return 1 - 2 / np.pi * terms @ (2 * NODES[0] / NODES)


def sum_tails(
    x: Floats, members: sparse.csr_array, error: Floats, df: Floats, grid: Floats, exponents: Floats
) -> Floats:
    """The chance that each set's sum of `error` times t is at least x from 0."""
    deviation = np.sqrt(members @ (error**2 * df / (df - 2)))
    z, p = x / deviation, np.full(len(x), np.nan)
    near, far = z < FARTHEST_INVERTED, z >= FARTHEST_INVERTED
    if near.any():
        p[near] = _inverted(z[near], deviation[near], grid, members[near] @ exponents)
    # So far out, the sum gets there through all its genes together, or through one alone.
    own = members[far := far | (p < LEAST_INVERTED)]
    reach = np.repeat(x[far], np.diff(own.indptr)) / error[own.indices]
    own.data = special.stdtr(df[own.indices], -reach)
    tails = 2 * np.maximum(own @ np.ones(len(error)), special.ndtr(-z[far]))
    p[far] = np.where(near[far], np.minimum(tails, LEAST_INVERTED), tails)
    return np.minimum(p, 1)


def _changes(expression: Floats, design: Design, groups: Bools) -> tuple[Floats, Floats, Floats]:
    """Each gene's fold change, its squared standard error, and degrees of freedom."""
    if design.blocked:
        pairs = np.lexsort([design.blocks, groups]).reshape(2, -1)
        changes = expression[:, pairs[1]] - expression[:, pairs[0]]
        n = changes.shape[1]
        return changes.mean(axis=1), changes.var(axis=1, ddof=1) / n, np.full(len(changes), 1.0 * n)
    sides = [expression[:, own] for own in (groups, ~groups)]
    sizes = np.array([[each.shape[1]] for each in sides])
    variances = np.array([each.var(axis=1, ddof=1) for each in sides])
    parts = (variances + LEAST_VARIANCE) / sizes
    df = parts.sum(axis=0) ** 2 / np.sum(parts**2 / (sizes - 1), axis=0)
    return sides[0].mean(axis=1) - sides[1].mean(axis=1), np.sum(variances / sizes, axis=0), df


@method(
    family="per-gene",
    null="self-contained",
    signed=True,
    citation="Yaari et al. 2013",
    doi="10.1093/nar/gkt660",
    departures="The sum's distribution comes from its characteristic function, where the package "
    "convolves on a grid whose coarseness shows in small studies. Below 1e-6, p-values are "
    "approximate. Blocks must be pairs.",
    agreement="Statistics equal qusage 2.32.0 to 1e-6. Its usual grid is off by 0.03 in "
    "p, and at four against three by up to 0.45; extrapolated to a fine one, it agrees to 1e-5.",
)
def qusage(expression: Floats, design: Design, sets: Sets) -> Result:
    """The set's mean fold change, against the sum of its genes' Welch t distributions.

    That sum is widened by the root of the variance inflation within the groups.
    """
    pairs = design.relabelled(design.groups[0]).balanced and np.bincount(design.blocks).max() == 2
    if design.blocked and not pairs:
        raise Skip("it takes only blocks of one case and one control; choose fry or roast")
    p, means = np.empty((2, *sets.shape))
    for groups, cases in design.labellings():
        effect, variance, df = _changes(expression, design, groups)
        error, df = np.sqrt(variance + LEAST_VARIANCE), np.maximum(df, LEAST_DF)
        residuals = np.hstack([GroupMoments(expression[:, x]).centred for x in (groups, ~groups)])
        residuals *= np.where(variance > 0, error / np.sqrt(variance), 1)[:, None]
        own, on_grid = np.sum(residuals**2, axis=1), _exponents(error, df)
        for case in cases:
            members, sizes = sets.of(case).members, sets.of(case).sizes
            inflation = np.sum((members @ residuals) ** 2, axis=1) / (members @ own)
            means[case] = members @ effect / sizes
            x = np.abs(means[case]) * sizes / np.sqrt(np.nan_to_num(inflation, nan=1))
            p[case] = sum_tails(x, members, error, df, *on_grid)
    return Result(p, means)
