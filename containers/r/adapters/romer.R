packages <- "limma"
include("common.R")

test <- function(case) {
  tails <- romer(case$expression, lapply(case$sets, match, case$ids), case$model,
                 nrot = case$settings$permutations)
  answers(names(case$sets), pmin(2 * tails[, "Up"], 2 * tails[, "Down"], 1),
          tails[, "Down"] - tails[, "Up"])
}
