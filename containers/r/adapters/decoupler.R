packages <- "decoupleR"
include("common.R")

test <- function(case) {
  network <- setNames(long_form(case$sets), c("source", "target"))
  network$mor <- unlist(case$weights, use.names = FALSE)
  fit <- if (case$settings$jointly) run_mlm else run_ulm
  result <- fit(matrix(case$genes$t, dimnames = list(case$ids, "case")), network, minsize = 0)
  answers(result$source, result$p_value, result$score)
}
