"""`run`, `evaluate` and `report`: methods scored on a suite."""
