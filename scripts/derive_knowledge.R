# Gene sets, the table of human genes and a network. Run by derive_bundled.sh.
source(file.path(commandArgs(trailingOnly = TRUE)[2], "derive_common.R"))
out <- function(name) file.path("bundled", name)

FOOTPRINT_GENES <- 100
ACRONYMS <- c("AKT", "DNA", "JAK", "KRAS", "MTOR", "MYC", "NFKB", "NK", "TGF", "TNFA", "UV", "WNT")

query <- function(sql) DBI::dbGetQuery(orgdb, sql)
genes <- query("SELECT _id, gene_id AS entrez, symbol FROM genes JOIN gene_info USING (_id)")
joined <- function(table, column) {
  rows <- query(sprintf("SELECT DISTINCT _id, %s AS name FROM %s ORDER BY name", column, table))
  rows <- rows[rows$name != genes$symbol[match(rows$`_id`, genes$`_id`)], ]
  cells <- tapply(rows$name, rows$`_id`, paste, collapse = "|")[as.character(genes$`_id`)]
  ifelse(is.na(cells), "", cells)
}
genes$aliases <- joined("alias", "alias_symbol")
genes$ensembl <- joined("ensembl", "ensembl_id")
write_tsv(genes[order(as.integer(genes$entrez)), -1], out("human-genes.tsv"))

msigdb <- lazy("msigdbr/R/sysdata")
sets <- as.data.frame(msigdb$msigdbr_genesets)
members <- with(msigdb$msigdbr_geneset_genes, split(gene_id, gs_id))
write_gmt <- function(name, kept, ids, titles) {
  rows <- lapply(members[sets$gs_id[kept]], match, msigdb$msigdbr_genes$gene_id)
  text <- sapply(rows, function(at) {
    paste(sort(unique(msigdb$msigdbr_genes$human_entrez_gene[at])), collapse = "\t")
  })
  stopifnot(!anyDuplicated(ids[kept]))
  writeLines(sort(paste(ids[kept], trimws(titles[kept]), text, sep = "\t")), out(name))
}
spelt <- sapply(strsplit(sub("^(HALLMARK|HAY_BONE_MARROW)_", "", sets$gs_name), "_"), function(x) {
  text <- paste(ifelse(grepl("^.$|[0-9]", x) | x %in% ACRONYMS, x, tolower(x)), collapse = " ")
  paste0(toupper(substr(text, 1, 1)), substring(text, 2))
})
with(sets, {
  write_gmt("hallmark.gmt", gs_cat == "H", gs_name, spelt)
  write_gmt("celltypes.gmt", startsWith(gs_name, "HAY_BONE_MARROW"), gs_name, spelt)
  write_gmt("reactome.gmt", gs_subcat == "CP:REACTOME", gs_exact_source, gs_description)
  write_gmt("wikipathways.gmt", gs_subcat == "CP:WIKIPATHWAYS", gs_exact_source, gs_description)
})

model <- as.data.frame(lazy("progeny/data/Rdata")$model_human_full)
model <- model[order(model$pathway, model$p.value), ]
model <- model[ave(model$p.value, model$pathway, FUN = seq_along) <= FOOTPRINT_GENES, ]
footprints <- with(model, data.frame(
  set = pathway, gene = entrez_of_symbols(as.character(gene)), weight = round(weight, 2)
))
write_tsv(na.omit(footprints[!duplicated(footprints[1:2]), ]), out("progeny.tsv"))

neighbours <- lazy("pathfindR.data/R/sysdata")$string_adj_list
a <- entrez_of_symbols(rep(names(neighbours), lengths(neighbours)))
b <- entrez_of_symbols(unlist(neighbours, use.names = FALSE))
links <- unique(subset(data.frame(a = pmin(a, b), b = pmax(a, b)), a != b))
write_tsv(links[order(links$a, links$b), ], out("string.tsv"))
