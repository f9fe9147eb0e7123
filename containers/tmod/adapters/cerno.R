packages <- "tmod"
include("common.R")

test <- function(case) {
  sets <- makeTmodGS(case$sets, data.frame(ID = names(case$sets), Title = names(case$sets)))
  result <- tmodCERNOtest(case$ids[order(-abs(case$genes$t))], mset = sets, qval = Inf)
  answers(result$ID, result$P.Value, result$cerno)
}
