"""The Kullback-Leibler divergence of a mixture from the standard normal."""

import math

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import digamma, logsumexp

from enrichbench.model import Floats
from enrichbench.stats.mixtures import Component, Mixture, draw

DRAWN_VALUES = 600_000


def divergence(mixture: Mixture, delta: float) -> float:
    """KL(f || N(0, I)) in nats; infinite if a component has no variance.

    With weights w, it is Σ w KL(component || N(0, I)), which has a closed form, less the
    information that a sample holds about its component. Only that last term is simulated, and it
    is at most the entropy of w, so heavy tails add no noise.
    """
    if any(each.df is not None and each.df <= 2 for each in mixture):
        return math.inf
    separate = sum(each.weight * _of_component(each, delta) for each in mixture)
    return separate - (_information(mixture, delta) if len(mixture) > 1 else 0)


def _of_component(component: Component, delta: float) -> float:
    """The divergence of one normal or t component from the standard normal."""
    genes, df = len(component.mean), component.df
    if df is None:
        inflation, kernel = 1.0, genes / 2
    else:
        inflation = df / (df - 2)
        kernel = (df + genes) / 2 * (digamma((df + genes) / 2) - digamma(df / 2))
    squared_length = np.sum(component.centre(delta) ** 2) + inflation * np.sum(component.root**2)
    entropy = kernel - _log_constant(component)
    return float((genes * math.log(2 * math.pi) + squared_length) / 2 - entropy)


def _information(mixture: Mixture, delta: float) -> float:
    """The mutual information of a sample and the component that it came from, by simulation."""
    count = max(DRAWN_VALUES // len(mixture[0].mean), 2000)
    samples = draw(mixture, np.random.default_rng(0), count, delta)
    log_weights = np.log([[each.weight] for each in mixture])
    joint = log_weights + [_log_density(each, samples, delta) for each in mixture]
    posterior = joint - logsumexp(joint, axis=0)
    return float(np.sum(np.exp(posterior) * (posterior - log_weights), axis=0).mean())


def _log_density(component: Component, samples: Floats, delta: float) -> Floats:
    white = solve_triangular(component.root, (samples - component.centre(delta)).T, lower=True)
    distance, df = np.sum(white**2, axis=0), component.df
    kernel = distance if df is None else (df + len(white)) * np.log1p(distance / df)
    return _log_constant(component) - kernel / 2


def _log_constant(component: Component) -> float:
    """The logarithm of the density's normalising constant."""
    genes, df = len(component.mean), component.df
    log_volume = float(np.log(np.diag(component.root)).sum())
    if df is None:
        return -genes / 2 * math.log(2 * math.pi) - log_volume
    gammas = math.lgamma((df + genes) / 2) - math.lgamma(df / 2)
    return gammas - genes / 2 * math.log(df * math.pi) - log_volume
