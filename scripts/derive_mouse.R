# The table of mouse genes. Run by derive_bundled.sh.
#
# Debian has no org.Mm.eg.db, so three partial tables are joined. Each later one only adds to what
# the earlier ones say: a different name for a gene that is already known becomes an alias.
source(file.path(commandArgs(trailingOnly = TRUE)[2], "derive_common.R"))

MOUSE <- 10090
COLUMNS <- c("entrez", "symbol", "ensembl", "human_entrez")

# 1. HCOP has all three ids, for genes that resemble a human one. An orthologue is kept if the pair
# is strictly the best supported one for both of its genes.
pairs <- subset(as.data.frame(lazy("babelgene/R/sysdata")$orthologs_df), taxon_id == MOUSE)
pairs <- pairs[!is.na(pairs$entrez), ]
is_best <- function(gene) {
  ave(pairs$support_n, gene, FUN = function(n) n == max(n) & sum(n == max(n)) == 1) == 1
}
pairs$human_entrez[!(is_best(pairs$entrez) & is_best(pairs$human_entrez))] <- NA
genes <- pairs[order(pairs$human_entrez, pairs$entrez), COLUMNS]
genes <- genes[!duplicated(genes$entrez), ]
for (column in c("symbol", "ensembl")) {
  taken <- genes[[column]] %in% genes[[column]][!is.na(genes$human_entrez)]
  genes[taken & is.na(genes$human_entrez), column] <- NA
}
aliases <- data.frame(row = integer(), name = character())
add_aliases <- function(rows, names) {
  aliases <<- unique(rbind(aliases, na.omit(data.frame(row = rows, name = names))))
}

# 2. Ensembl has the symbol of every gene, but no Entrez ids.
ensembl <- unique(read.csv(packaged("ensembl-mouse.csv"), na.strings = "")[1:2])
names(ensembl) <- c("ensembl", "symbol")
ensembl <- ensembl[order(ensembl$ensembl), ]
by_id <- match(ensembl$ensembl, genes$ensembl)
by_symbol <- match(ensembl$symbol, genes$symbol, incomparables = NA)
add_aliases(by_id, ensembl$symbol)
add_aliases(ifelse(is.na(by_id), by_symbol, NA), ensembl$ensembl)
new <- ensembl[is.na(by_id) & is.na(by_symbol) & !is.na(ensembl$symbol), ]
ids <- tapply(new$ensembl, new$symbol, paste, collapse = "|")
genes <- rbind(genes, data.frame(entrez = NA, symbol = names(ids), ensembl = ids, human_entrez = NA))

# 3. UCSC's tables of mm9 join Entrez ids to the symbols of 2010, through RefSeq transcripts.
transcripts <- function(kind) {
  name <- sprintf("mm9.%s.LENGTH", kind)
  load(packaged("geneLenDataBase/data", paste0(name, ".RData")))
  na.omit(data.frame(lapply(get(name)[c("Gene", "Transcript")], as.character)))
}
old <- unique(merge(transcripts("refGene"), transcripts("geneSymbol"), by = "Transcript")[-1])
names(old) <- c("entrez", "symbol")
is_repeated <- function(x) x %in% x[duplicated(x)]
old <- old[!is_repeated(old$entrez) & !is_repeated(old$symbol), ]
old <- old[order(as.integer(old$entrez)), ]
by_id <- match(old$entrez, genes$entrez)
by_symbol <- match(old$symbol, genes$symbol)
add_aliases(by_id, old$symbol)
fills <- is.na(by_id) & !is.na(by_symbol) & is.na(genes$entrez[by_symbol])
genes$entrez[by_symbol[fills]] <- old$entrez[fills]

aliases <- aliases[which(aliases$name != genes$symbol[aliases$row] | is.na(genes$symbol[aliases$row])), ]
cells <- tapply(aliases$name, aliases$row, function(x) paste(sort(x), collapse = "|"))
genes$aliases <- cells[as.character(seq_len(nrow(genes)))]
genes[is.na(genes)] <- ""
write_tsv(genes[c("entrez", "symbol", "aliases", "ensembl", "human_entrez")], "bundled/mouse-genes.tsv")
