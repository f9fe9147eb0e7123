"""What is known of one method on the user's own data, beside its p-values."""

from dataclasses import dataclass

import numpy as np

from enrichbench.model import Floats

NOT_ASKED = "--calibrate is 0"
NO_SAMPLES = "there are no samples whose labels could be permuted"


@dataclass(frozen=True, eq=False)
class Assessment:
    """A method's calibrated p-values, error rates and power. What was not measured is NaN or None.

    Attributes
    ----------
    reason
        Why the method was not calibrated. It is empty if it was, or needs no calibration.
    p_permutation, p_calibrated, q_calibrated
        A value for each set, as in the columns of these names.
    splits_used
        The number of ways to split the samples, the real one included, among which the p-values
        were calibrated; 0 if they were not. No calibrated q-value is below one over it.
    fpr_gene_labels, fpr_sample_labels, fpr_decoys
        The share of its own p-values below 0.05 when gene ids are shuffled, when sample labels
        are, and when gene ids are shuffled among genes of like expression.
    power, power_q
        The share of the planted sets whose calibrated p-value, and q-value, is below 0.05.
    planted
        The number of planted sets.
    found
        A score for each planted set: 1 if it was found by its p-value, and 2 if by its q-value too.
    """

    reason: str = ""
    p_permutation: Floats | None = None
    p_calibrated: Floats | None = None
    q_calibrated: Floats | None = None
    splits_used: int = 0
    fpr_gene_labels: float = np.nan
    fpr_sample_labels: float = np.nan
    fpr_decoys: float = np.nan
    power: float = np.nan
    power_q: float = np.nan
    planted: int = 0
    found: Floats | None = None
