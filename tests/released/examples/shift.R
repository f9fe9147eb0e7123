packages <- "stats"  # attached before the first case, and recorded with their versions

test <- function(case) {
  each_set(case$sets, function(genes) {
    inside <- case$ids %in% genes
    wilcox.test(case$genes$t[inside], case$genes$t[!inside], exact = case$settings$exact)$p.value
  })
}
