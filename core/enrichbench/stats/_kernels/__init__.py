"""Compilation, SIMD lanes and sorting. Private: these rest on numba's internals."""
