packages <- c("GSVA", "limma")
include("common.R")

test <- function(case) {
  poisson <- isTRUE(case$settings$poisson) && !is.null(case$counts)
  scores <- gsva(if (poisson) case$counts else case$expression, case$sets,
                 method = case$settings$score, kcdf = if (poisson) "Poisson" else "Gaussian",
                 verbose = FALSE)
  fit <- eBayes(lmFit(scores, case$model))
  answers(rownames(scores), fit$p.value[, "tested"], fit$t[, "tested"])
}
