"""`analyze`: methods on one dataset of the user's, calibrated on that dataset."""
