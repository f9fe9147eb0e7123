"""Methods that go wrong in every way that a native method can."""

import ctypes
import time

import numpy as np

from enrichbench import Skip, method


@method()
def raises(sets):
    print("about to fail")
    raise RuntimeError("a bug in the method")


@method()
def segfaults(sets):
    ctypes.string_at(0)


@method()
def hangs(sets):
    time.sleep(3600)


@method()
def hoards(sets):
    held = [np.ones(2**24) for _ in range(12)]
    time.sleep(3600)
    return held


@method()
def exceeds_one(sets):
    return np.full(sets.shape, 1.5)


@method()
def declines(sets):
    raise Skip("it needs a full moon")


@method()
def fails_on_odd_seeds(sets, seeds):
    if any(seed % 2 for seed in seeds):
        raise ValueError("odd")
    return np.full(sets.shape, 0.5)
