"""What the methods that resample genes have in common."""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel, random_below, random_state
from enrichbench.stats.tally import TIE_TOLERANCE


def fisher_combination(a: Floats, b: Floats) -> Floats:
    """The chance that two independent uniform values have a product as small as a * b."""
    product = np.maximum(a * b, np.finfo(float).tiny)
    return np.minimum(product - product * np.log(product), 1)


@kernel
def tie_margin(score: float) -> float:
    """The distance within which two scores differ only by rounding."""
    return TIE_TOLERANCE * (abs(score) + 1e-3)


@kernel
def samples(seed: int, stream: int, population: int, size: int, draws: int) -> Ints:
    """Draws by size: each row is a sample without replacement from range(population)."""
    state = random_state(seed, stream)
    pool = np.arange(population)
    drawn = np.empty((draws, size), dtype=np.int64)
    for draw in range(draws):
        for i in range(size):
            j = i + random_below(state, population - i)
            pool[i], pool[j] = pool[j], pool[i]
            drawn[draw, i] = pool[i]
    return drawn
