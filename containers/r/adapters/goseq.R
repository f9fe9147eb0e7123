packages <- c("goseq", "mgcv")
include("common.R")

test <- function(case) {
  if (!length(case$de)) return(nothing_found(names(case$sets)))
  bias <- if (is.null(case$counts)) rowMeans(case$expression) else rowSums(case$counts)
  listed <- setNames(as.integer(case$ids %in% case$de), case$ids)
  result <- suppressMessages(goseq(nullp(listed, bias.data = bias, plot.fit = FALSE),
                                   gene2cat = long_form(case$sets), use_genes_without_cat = TRUE))
  # The tail is a sum of two terms, which rounding can take just above 1.
  answers(result$category, pmin(result$over_represented_pvalue, 1), result$numDEInCat)
}
