library(testthat)
library(enrichbench)

test_check("enrichbench")
