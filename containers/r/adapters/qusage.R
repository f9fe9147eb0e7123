packages <- "qusage"
include("common.R")

test <- function(case) {
  pairs <- if (is_blocked(case)) abs(signed_pairs(case))
  result <- qusage(case$expression, c("control", "case")[case$group + 1], "case-control", case$sets,
                   pairVector = pairs, n.points = case$settings$points)
  answers(names(case$sets), pmin(pdf.pVal(result), 1), result$path.mean)
}
