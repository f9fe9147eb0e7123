"""Moved to `io.sample_names`."""

from enrichbench.io.sample_names import shared_names

__all__ = ["shared_names"]
