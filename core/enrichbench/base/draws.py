"""Random draws that are the same under every version of NumPy."""

import numpy as np


def random_state(seed: int) -> np.random.RandomState:
    """A source of random numbers whose draws depend on nothing but the seed.

    NumPy may change what its `Generator` draws from a seed, and did so for binomials in 2.5. It
    promises never to change `RandomState` or `PCG64`. Published results can only be checked and
    compared if everyone makes the same cases, so every draw that makes a case comes from here.

    Parameters
    ----------
    seed
        A non-negative integer, such as the one that `Protocol.make` is given.

    Returns
    -------
    numpy.random.RandomState
        A new source, which shares no state with any other.
    """
    return np.random.RandomState(np.random.PCG64(seed))
