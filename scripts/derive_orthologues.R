# The tables of rat, zebrafish, fly and worm genes that resemble a human one. Run by derive_bundled.sh.
#
# Whole families of human genes have one counterpart in a fly, so pairs need not be one-to-one as
# the mouse's are. Each human gene gets the one orthologue on which most of HCOP's databases agree.
source(file.path(commandArgs(trailingOnly = TRUE)[2], "derive_common.R"))

TAXA <- c(rat = 10116, zebrafish = 7955, fly = 7227, worm = 6239)
LEAST_SUPPORT <- 3

all_pairs <- as.data.frame(lazy("babelgene/R/sysdata")$orthologs_df)
for (species in names(TAXA)) {
  pairs <- subset(all_pairs, taxon_id == TAXA[[species]] & !is.na(entrez))
  # Of two equally supported orthologues, the one that has no closer human gene comes first.
  shortfall <- ave(pairs$support_n, pairs$entrez, FUN = max) - pairs$support_n
  pairs <- pairs[order(-pairs$support_n, shortfall, pairs$entrez, pairs$human_entrez), ]
  best <- pairs[!duplicated(pairs$human_entrez) & pairs$support_n >= LEAST_SUPPORT, ]

  genes <- data.frame(entrez = sort(unique(pairs$entrez)))
  cells <- function(table, column) {
    table <- table[!is.na(table[[column]]), ]
    joined <- tapply(table[[column]], table$entrez, function(x) paste(unique(x), collapse = "|"))
    found <- joined[as.character(genes$entrez)]
    ifelse(is.na(found), "", found)
  }
  genes$symbol <- cells(pairs, "symbol")
  genes$ensembl <- cells(pairs, "ensembl")
  genes$human_entrez <- cells(best, "human_entrez")
  write_tsv(genes, sprintf("bundled/%s-genes.tsv", species))
}
