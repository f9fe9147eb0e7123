# Without the program these tests are skipped, except where nothing may be.
needs_program <- function() {
  if (!nzchar(Sys.getenv("ENRICHBENCH_SKIP_NOTHING"))) skip_if(!nzchar(Sys.which("enrichbench")))
}

# Counts in which the genes of the set `up` are four times as high under the drug.
set.seed(1)
genes <- sprintf("g%03d", 1:400)
sheet <- data.frame(batch = factor(rep(1:3, 2)), treatment = rep(c("control", "drug"), each = 3),
                    row.names = paste0("s", 1:6))
means <- outer(runif(400, 50, 500), rep(1, 6))
means[1:20, 4:6] <- 4 * means[1:20, 4:6]
counts <- matrix(rnbinom(2400, mu = means, size = 20), 400, dimnames = list(genes, rownames(sheet)))
sets <- setNames(split(genes, rep(1:20, each = 20)), c("up", "001", "NA", "\u03b2 cells", 5:20))

best_of <- function(results) results$gene_set[which.min(results$p_value)]
