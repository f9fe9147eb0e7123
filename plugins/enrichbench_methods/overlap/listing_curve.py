"""A gene's chance of being listed, as a monotone spline of some measure of it (Wood 1994)."""

import numpy as np
from scipy import special

from enrichbench.model import Bools, Floats

KNOTS, LEAST_CHANCE = 6, 1e-3
LOG_SMOOTHING = np.arange(22.0, -10, -2)


def listing_chances(bias: Floats, listed: Bools) -> Floats:
    """The curve rises from the origin, unless the top tenth is listed no more than the bottom."""
    from scipy.optimize import nnls

    ordered, tenth = listed[np.argsort(bias, kind="stable")], -(-len(bias) // 10)
    if len(np.unique(bias)) < KNOTS:
        return np.full(len(bias), listed.mean())
    if ordered[-tenth - 1 :].sum() > ordered[:tenth].sum():
        x, y = np.append(bias, 0), np.append(listed, 0.0)
    else:
        x, y = -bias, listed * 1.0
    basis, penalty, constraints = _spline(x)
    root = np.linalg.cholesky(basis.T @ basis + _smoothing(basis, penalty, y) * penalty)
    # Least squares under inequalities is, in its dual, least squares without negative values.
    free, pushes = np.linalg.solve(root, basis.T @ y), np.linalg.solve(root, constraints.T)
    pushes /= np.linalg.norm(pushes, axis=0)
    values = np.linalg.solve(root.T, free + pushes @ nnls(pushes, -free, maxiter=1000)[0])
    chances = basis[: len(bias)] @ values
    return chances + max(LEAST_CHANCE - chances.min(), 0)


def _spline(x: Floats) -> tuple[Floats, Floats, Floats]:
    """A natural cubic spline in its values at the knots: basis, roughness, and constraints.

    It rises wherever its slopes at both ends of each piece lie between 0 and thrice the chord's.
    """
    from scipy.interpolate import CubicSpline

    knots = np.quantile(np.unique(x), np.linspace(0, 1, KNOTS))
    spline, widths = CubicSpline(knots, np.eye(KNOTS), bc_type="natural"), np.diff(knots)[:, None]
    basis, bends, slopes = spline(x), spline(knots, 2), spline(knots, 1)
    middles, steps = (bends[1:] + bends[:-1]) / 2, np.diff(bends, axis=0)
    penalty = middles.T @ (widths * middles) + steps.T @ (widths * steps) / 12
    penalty /= np.linalg.norm(penalty, 1)
    chords = 3 * np.diff(np.eye(KNOTS), axis=0) / widths
    limits = [slopes, chords - slopes[:-1], chords - slopes[1:], np.eye(1, KNOTS)]
    return basis, penalty, np.vstack(limits)


def _smoothing(basis: Floats, penalty: Floats, y: Floats) -> float:
    """The weight of the penalty that gives a logistic regression its least AIC."""
    from scipy.optimize import minimize_scalar

    values = np.full(KNOTS, special.logit(y.mean()))

    def aic(log_weight: float) -> float:
        rough = np.exp(log_weight) * penalty
        for _ in range(50):
            mean = special.expit(logit := basis @ values)
            information = (basis.T * (mean * (1 - mean))) @ basis
            inverse = np.linalg.pinv(information + rough, hermitian=True)
            step = inverse @ (basis.T @ (y - mean) - rough @ values)
            if (longest := np.abs(step).max()) < 1e-6:
                break
            values[:] += step / max(longest / 2, 1)
        return 2 * (np.sum(np.logaddexp(0, logit) - y * logit) + np.trace(inverse @ information))

    best = LOG_SMOOTHING[np.argmin([aic(each) for each in LOG_SMOOTHING])]
    return float(
        np.exp(minimize_scalar(aic, bounds=(best - 2, best + 2), options={"xatol": 1e-3}).x)
    )
