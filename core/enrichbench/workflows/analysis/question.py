"""Names that have moved to `io`."""

from enrichbench.io.contrast_data import DATASET_ID, ContrastData
from enrichbench.io.samples.options import DesignOptions

__all__ = ["DATASET_ID", "ContrastData", "DesignOptions"]
