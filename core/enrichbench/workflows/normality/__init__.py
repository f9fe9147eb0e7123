"""`normality`: six tests of multivariate normality on random subsets of a set's genes."""
