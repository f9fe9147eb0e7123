"""Moved to workflows/analysis."""

LIBERAL = 0.1
