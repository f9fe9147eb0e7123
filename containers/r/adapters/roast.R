packages <- "limma"
include("common.R")

test <- function(case) {
  design <- case$model
  limma_answers(mroast(limma_input(case, design), lapply(case$sets, match, case$ids), design,
                       nrot = case$settings$permutations))
}
