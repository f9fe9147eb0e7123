packages <- "limma"
include("common.R")

test <- function(case) {
  design <- case$model
  correlation <- if (case$settings$estimate_correlation) NA else case$settings$correlation
  limma_answers(camera(limma_input(case, design), lapply(case$sets, match, case$ids), design,
                       inter.gene.cor = correlation, trend.var = case$settings$trend))
}
