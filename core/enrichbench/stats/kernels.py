"""Compiled kernels, and a random generator that they can inline.

A kernel is a function over arrays and numbers that numba compiles when it is first called. It may
call other kernels. Importing this module does not load numba.
"""

import functools
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from enrichbench.base.clock import work_clock
from enrichbench.base.digests import digest, shape_of
from enrichbench.base.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
RandomState = NDArray[np.uint64]


class Deferred:
    """A placeholder for a numba object, which is made on first use.

    numba takes a second to load, and many commands never need it. `stamp` gives a digest of the
    object's code.
    """

    def __init__(self, make: Callable[[], Any], stamp: Callable[[], object] = str) -> None:
        self._make, self.stamp = make, stamp

    @functools.cached_property
    def compiled(self) -> Any:
        with work_clock.paused():
            watch_compiler()
            return self._make()

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    def __getstate__(self) -> dict[str, Any]:
        # A module's objects are part of its results' key, which compiling must not change.
        return {name: value for name, value in vars(self).items() if name != "compiled"}


def kernel(function: Function) -> Function:
    """Decorate a function to have it compiled on first use, and kept on disk.

    Division by zero gives inf or NaN, as in NumPy. Arguments are passed by position.
    """
    return _deferred(function, fastmath=False)


def vector_kernel(function: Function) -> Function:
    """Like `kernel`, but arithmetic may be reordered to use SIMD. It must never meet NaN or inf."""
    return _deferred(function, fastmath=True)


def _deferred(function: Function, fastmath: bool) -> Function:
    def globals_used() -> dict[str, Any]:
        return {name: function.__globals__.get(name) for name in function.__code__.co_names}

    def stamp() -> str:
        return digest(
            # numba's cached files name this module's types, and fail to load if it moves.
            __name__,
            repr(shape_of(function.__code__)),
            [each for each in globals_used().values() if isinstance(each, int | float)],
            [each.stamp() for each in globals_used().values() if isinstance(each, Deferred)],
        )

    def make() -> Any:
        # numba cannot call a placeholder, so it gets a copy that sees the real kernels.
        kernels = {k: x.compiled for k, x in globals_used().items() if isinstance(x, Deferred)}
        copy = FunctionType(function.__code__, function.__globals__ | kernels)
        # numba's cache notices edits to a kernel's own file, but not to the constants and kernels
        # that it takes from others. Its files are named after the function, hence the stamp.
        copy.__qualname__ += f"_{stamp()[:8]}"
        return _jit(copy, fastmath)

    return cast(Function, Deferred(make, stamp))


def _jit(function: FunctionType, fastmath: bool) -> Any:
    """numba's lazily compiled function. It is cached if that is possible, and runs in any case."""
    import numba

    compiled = numba.njit(function, error_model="numpy", fastmath=fastmath)
    try:
        compiled.enable_caching()
    except RuntimeError:
        # numba can write neither beside the package nor in the home folder, as on many clusters.
        numba.config.CACHE_DIR = str(cache_folder("kernels"))
        with suppress(RuntimeError):
            compiled.enable_caching()
    # A folder that could be opened can still be full.
    save = compiled._cache.save_overload

    def save_if_possible(*arguments: Any) -> None:
        with suppress(OSError):
            save(*arguments)

    compiled._cache.save_overload = save_if_possible
    return compiled


@functools.cache
def watch_compiler() -> None:
    """Stop a method's clock while any kernel is compiled or loaded, which is paid only once."""
    import numba.core.event

    class Pause(numba.core.event.Listener):
        def on_start(self, event: object) -> None:
            work_clock.pause()

        def on_end(self, event: object) -> None:
            work_clock.resume()

    numba.core.event.register("numba:compiler_lock", Pause())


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
