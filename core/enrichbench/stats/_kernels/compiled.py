"""How kernels are compiled, and a random generator that they can inline."""

import marshal
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
RandomState = NDArray[np.uint64]


def kernel(function: Function) -> Function:
    """Compile on first use and keep on disk. Division by zero gives inf or NaN, as in NumPy."""
    return _compiled(function, fastmath=False)


def vector_kernel(function: Function) -> Function:
    """A kernel whose arithmetic may be reordered to use SIMD. It must never meet NaN or inf."""
    return _compiled(function, fastmath=True)


def _compiled(function: Function, fastmath: bool) -> Function:
    # numba's cache notices edits to a kernel's own file, but not to the constants and kernels that
    # it takes from others. Its files are named after the function, so the name is made to follow.
    used: list[Any] = [function.__globals__.get(name) for name in function.__code__.co_names]
    kernels = [each.py_func for each in used if hasattr(each, "py_func")]
    stamp = digest(
        # Its index files name the types of this package, and fail to load once those have moved.
        __name__,
        [each for each in used if isinstance(each, int | float)],
        [(each.__qualname__, marshal.dumps(each.__code__, 2).hex()) for each in kernels],
    )
    function.__qualname__ += f"_{stamp[:8]}"
    compile_lazily = numba.njit(cache=True, error_model="numpy", fastmath=fastmath)
    try:
        return cast(Function, compile_lazily(function))
    except RuntimeError:
        # numba can write neither beside the package nor in the home folder, as on many clusters.
        numba.config.CACHE_DIR = str(cache_folder("kernels"))
        return cast(Function, compile_lazily(function))


@kernel
def random_bits(state: RandomState) -> np.uint64:
    """The next 64 bits of a SplitMix64 stream."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def random_state(seed: int, stream: int) -> RandomState:
    """The state of one of a seed's independent streams."""
    state = np.full(1, seed, dtype=np.uint64)
    state[0] = random_bits(state) + np.uint64(stream)
    state[0] = random_bits(state)
    return state


@kernel
def random_below(state: RandomState, bound: int) -> int:
    """A uniform integer in [0, bound); the bias is at most bound / 2**32."""
    return int(
        np.int64(((random_bits(state) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))
    )


@kernel
def shuffle_front(state: RandomState, pool: NDArray[Any], count: int) -> None:
    """Move a uniform sample without replacement to the first `count` places of `pool`."""
    for i in range(count):
        j = i + random_below(state, len(pool) - i)
        pool[i], pool[j] = pool[j], pool[i]
