# Records the answers of goat and viper on the case `plain`. Run it from this folder.

suppressMessages({library(goat); library(viper)})
genes <- read.delim("expected/limma.tsv", colClasses = c("character", NA, NA, NA))
ids <- genes[[1]]
lines <- strsplit(readLines("sets.gmt"), "\t")
whole <- setNames(lapply(lines, `[`, -(1:2)), vapply(lines, `[`, "", 1))
whole <- whole[sort(names(whole), method = "radix")]
sets <- lapply(whole, intersect, ids)
record <- function(name, table) {
  write.table(format(table, digits = 12, trim = TRUE, justify = "none"),
              sprintf("expected/%s.tsv", name), sep = "\t", quote = FALSE, row.names = FALSE)
}

# The weights of `weighted` in tests/support.py.
every <- sort(unique(unlist(whole)), method = "radix")
regulons <- Map(function(members, place) {
  weights <- c(1, -0.5, 2, 0.25, -1.5)[(match(members, every) + place - 2) %% 5 + 1]
  list(tfmode = setNames(sign(weights), members), likelihood = abs(weights))
}, sets, seq_along(sets))
scores <- aREA(matrix(genes$t, dimnames = list(ids, "case")), regulons, minsize = 1)$nes
record("viper", data.frame(gene_set = rownames(scores), score = scores[, 1]))

tested <- sets[lengths(sets) >= 10]
table <- tibble::tibble(source = "sets", id = names(tested), genes = unname(tested),
                        ngenes = unname(lengths(tested)))
ranking <- data.frame(gene = ids, effectsize = genes[[2]], pvalue = genes$p_value)
p <- function(by) goat:::test_genesets_goat_precomputed(table, ranking, by)$pvalue
record("goat", data.frame(gene_set = names(tested), effect = p("effectsize"),
                          significance = p("pvalue")))
