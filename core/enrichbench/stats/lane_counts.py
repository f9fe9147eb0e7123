"""How many numbers a vector of `lanes` holds."""

WIDE = 16
"""Lanes in a vector of 64-bit numbers."""
NARROW = 16
"""Lanes in a vector of 32-bit numbers."""
