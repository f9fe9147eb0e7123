"""Moved to workflows/analysis."""

NOT_ASKED = "--calibrate is 0"
