packages <- "limma"
include("common.R")

test <- function(case) {
  limma_answers(cameraPR(case$genes$t, lapply(case$sets, match, case$ids),
                         inter.gene.cor = case$settings$correlation))
}
