"""Sample sheets, formulas and contrasts. `study.contrast_data` makes datasets of them."""

from enrichbench.io.samples.former import Comparison, compare

__all__ = ["Comparison", "compare"]
