"""Adjustment for multiple testing."""

# It is defined in `model`, so that the readers of tables, which lie below `stats`, can use it too.
from enrichbench.model.pvalues import benjamini_hochberg

__all__ = ["benjamini_hochberg"]
