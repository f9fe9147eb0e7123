# What the scripts of derive_bundled.sh share. Their first argument is the library of packages.
packaged <- function(...) file.path(commandArgs(trailingOnly = TRUE)[1], ...)

# Gene 100000 would otherwise be written as 1e+05.
options(scipen = 100)

write_tsv <- function(table, path) {
  dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
  write.table(table, path, sep = "\t", quote = FALSE, row.names = FALSE)
}

orgdb <- DBI::dbConnect(RSQLite::SQLite(), packaged("org.Hs.eg.db/extdata/org.Hs.eg.sqlite"))

# A name shared by several genes gives NA, since any choice among them would be arbitrary.
entrez <- function(names, table, column) {
  map <- DBI::dbGetQuery(orgdb, sprintf(
    "SELECT %s AS name, MIN(gene_id) AS gene FROM %s JOIN genes USING (_id)
     GROUP BY name HAVING COUNT(DISTINCT gene_id) = 1", column, table
  ))
  as.integer(map$gene[match(names, map$name)])
}

# Genes renamed since a study, such as the influenza sensor DDX58, would be lost without aliases.
entrez_of_symbols <- function(symbols) {
  genes <- entrez(symbols, "gene_info", "symbol")
  ifelse(is.na(genes), entrez(symbols, "alias", "alias_symbol"), genes)
}

lazy <- function(database) {
  objects <- new.env()
  lazyLoad(packaged(database), objects)
  objects
}
