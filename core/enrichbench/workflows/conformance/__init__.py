"""`check`: it runs a method on simulated studies, and says whether the results are sound."""
