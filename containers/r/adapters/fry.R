packages <- "limma"
include("common.R")

test <- function(case) {
  limma_answers(fry(limma_input(case, case$model), lapply(case$sets, match, case$ids), case$model))
}
