# Records the GSVA package's ssGSEA, z-score and PLAGE scores on the simulated case. Its default
# scores are recorded by record_gene_sets.R. Run it from this folder.

x <- as.matrix(read.delim("plain/expression.tsv", row.names = 1))
lines <- strsplit(readLines("sets.gmt"), "\t")
sets <- setNames(lapply(lines, function(line) line[-(1:2)]), sapply(lines, `[`, 1))

for (method in c("ssgsea", "zscore", "plage")) {
  scores <- GSVA::gsva(x, sets, method = method, min.sz = 5, verbose = FALSE)
  table <- data.frame(gene_set = rownames(scores), signif(scores, 10))
  write.table(table, sprintf("expected/%s-scores.tsv", method), sep = "\t", quote = FALSE,
              row.names = FALSE)
}
