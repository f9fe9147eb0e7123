"""How kernels are compiled, and a random generator that they can inline."""

import functools
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from enrichbench.base.clock import work_clock
from enrichbench.base.digests import digest, shape_of
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
RandomState = NDArray[np.uint64]


class Deferred:
    """Stands for something of numba's, which takes a second to load and is often not needed."""

    def __init__(self, make: Callable[[], Any], stamp: Callable[[], object] = str) -> None:
        self._make, self.stamp = make, stamp

    @functools.cached_property
    def compiled(self) -> Any:
        with work_clock.paused():
            watch_compiler()
            return self._make()

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)


def kernel(function: Function) -> Function:
    """Compile on first use and keep on disk. Division by zero gives inf or NaN, as in NumPy."""
    return _deferred(function, fastmath=False)


def vector_kernel(function: Function) -> Function:
    """A kernel whose arithmetic may be reordered to use SIMD. It must never meet NaN or inf."""
    return _deferred(function, fastmath=True)


def _deferred(function: Function, fastmath: bool) -> Function:
    def used() -> dict[str, Any]:
        return {name: function.__globals__.get(name) for name in function.__code__.co_names}

    def stamp() -> str:
        return digest(
            # Its index files name the types of this package, and fail to load once those move.
            __name__,
            repr(shape_of(function.__code__)),
            [each for each in used().values() if isinstance(each, int | float)],
            [each.stamp() for each in used().values() if isinstance(each, Deferred)],
        )

    def make() -> Any:
        import numba

        real = {name: x.compiled for name, x in used().items() if isinstance(x, Deferred)}
        own = FunctionType(function.__code__, function.__globals__ | real)
        # numba's cache notices edits to a kernel's own file, but not to the constants and kernels
        # that it takes from others. Its files are named after the function, so the name follows.
        own.__qualname__ += f"_{stamp()[:8]}"
        compile_lazily = functools.partial(numba.njit, error_model="numpy", fastmath=fastmath)
        # numba raises a RuntimeError if it can write neither beside the package nor in the home
        # folder, as on many clusters. Our cache is tried next, and then none.
        with suppress(RuntimeError):
            return compile_lazily(own, cache=True)
        with suppress(RuntimeError, OSError, EnrichbenchError):
            numba.config.CACHE_DIR = str(cache_folder("kernels"))
            return compile_lazily(own, cache=True)
        return compile_lazily(own)

    return cast(Function, Deferred(make, stamp))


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
