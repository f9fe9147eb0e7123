"""The former place of `enrichbench.stats.kernels`."""

from enrichbench.stats.kernels import kernel, random_state, shuffle_front, watch_compiler

__all__ = ["kernel", "random_state", "shuffle_front", "watch_compiler"]
