"""Short vectors for kernels, which LLVM maps to the SIMD registers of whatever CPU it finds.

The compiler vectorises long simple loops by itself, but not short ones, nor those that write where
they read, and the hottest loops here are both. Inside a kernel, `load(array, index)` gives lanes
of floats that take `+ - * /` with one another, and `broadcast(number)` has it in every lane.
Indices count elements of the flattened, contiguous array, and are not checked. No lane may be NaN.
"""

import math
from typing import Any

import numpy as np

from enrichbench.model import Floats
from enrichbench.stats.kernels import Deferred
from enrichbench.stats.lane_counts import NARROW as NARROW
from enrichbench.stats.lane_counts import WIDE as WIDE


def pad_columns(values: Floats) -> Floats:
    """The matrix with columns of zeros added to fill whole vectors."""
    if values.shape[1] % WIDE == 0:
        return values
    padded = np.zeros((len(values), -(-values.shape[1] // WIDE) * WIDE))
    padded[:, : values.shape[1]] = values
    return padded


def aligned(shape: tuple[int, ...], dtype: type = float) -> Any:
    """An empty array that starts on a cache line; a vector across two lines loads slowly."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.empty(size + 64, dtype=np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def _intrinsic(name: str) -> Any:
    """A placeholder for a function of `_intrinsics`, which is imported only when it is compiled."""

    def make() -> Any:
        from enrichbench.stats import _intrinsics

        return getattr(_intrinsics, name)

    return Deferred(make)


load, store, broadcast = map(_intrinsic, ("load", "store", "broadcast"))
minimum, maximum, floor, absolute = map(_intrinsic, ("minimum", "maximum", "floor", "absolute"))
