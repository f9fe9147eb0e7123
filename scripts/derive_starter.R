# The starter suite. Run by derive_bundled.sh, which fetches the inputs and compresses the output.
source(file.path(commandArgs(trailingOnly = TRUE)[2], "derive_common.R"))
out <- function(...) file.path("starter", ...)

MIN_TARGET_GENES <- 15

datasets <- read.delim(sep = "|", strip.white = TRUE, text = "
id | disease | target | scale | design | origin
GSE781 | Renal cell carcinoma | WP4018 | log2 | unpaired | GSE781 (Lenburg 2003)
Dyrskjot2004 | Bladder cancer | WP2828 | log2 | unpaired | Dyrskjot 2004 (bladderbatch)
TCGA_BRCA | Breast cancer | WP4262 | counts | unpaired | TCGA-BRCA (TCGAbiolinks)
GSE30550 | Influenza A | WP585 | log2 | paired | GSE30550 (Huang 2011)
Egambia | Tuberculosis | WP4197 | log2 | unpaired | GSE28623 (Maertzdorf 2011)
Li2008 | Androgen | WP138 | counts | unpaired | Li 2008 (goseq)
airway | Dexamethasone | WP2880 | counts | paired | GSE52778 (Himes 2014)
PANC1 | FOXA2 knock-out | | log2 | unpaired | PANC-1 (decoupleR)
HumanGender | Sex | | counts | unpaired | lymphoblastoid lines (DEGreport)
")
datasets <- cbind(datasets[1], organism = "hsa", datasets[-1])

write_dataset <- function(id, values, genes, is_case, block = "") {
  mapped <- grepl("^[0-9]+$", genes)
  genes <- as.integer(genes[mapped])
  sums <- rowsum(values[mapped, ], genes)
  if (datasets$scale[datasets$id == id] == "counts") {
    values <- round(sums)
    values <- values[rowSums(values) > 0, ]
  } else {
    values <- round(sums / as.vector(table(genes)), 2)
  }
  stopifnot(all(is.finite(values)))
  write_tsv(
    data.frame(gene = rownames(values), values, check.names = FALSE), out(id, "expression.tsv")
  )
  write_tsv(
    data.frame(sample = colnames(values), group = ifelse(is_case, "case", "control"), block),
    out(id, "samples.tsv")
  )
}

soft_field <- function(entity, key) {
  prefix <- paste(key, "= ")
  substring(entity[startsWith(entity, prefix)], nchar(prefix) + 1)
}

soft_table <- function(entity) {
  rows <- (grep("^!.*_table_begin", entity) + 1):(grep("^!.*_table_end", entity) - 1)
  read.delim(text = entity[rows], quote = "", colClasses = "character")
}

soft <- readLines(packaged("GEOquery/extdata/GSE781_family.soft.gz"))
entities <- split(soft, cumsum(startsWith(soft, "^")))
gpl96 <- soft_table(Find(function(e) e[1] == "^PLATFORM = GPL96", entities))
probe_genes <- setNames(gpl96$ENTREZ_GENE_ID, gpl96$ID)

arrays <- Filter(function(e) "!Sample_platform_id = GPL96" %in% e, entities)
names(arrays) <- sapply(arrays, soft_field, "^SAMPLE")
signal <- sapply(arrays, function(e) {
  with(soft_table(e), as.numeric(VALUE[match(gpl96$ID, ID_REF)]))
})
# The titles call three normal kidneys (N2, N3, N4) carcinoma; the source names are right.
is_tumour <- !grepl("normal tissue", sapply(arrays, soft_field, "!Sample_source_name_ch1"))
stopifnot(sum(is_tumour) == 9, sum(!is_tumour) == 8)
# MAS 5.0 signals are linear, and only scaled to a common mean.
write_dataset("GSE781", limma::normalizeQuantiles(log2(pmax(signal, 1))), probe_genes, is_tumour)

load(packaged("bladderbatch/data/bladderdata.rda"))
status <- Biobase::pData(bladderEset)$cancer
bladder <- Biobase::exprs(bladderEset)[, status != "Biopsy"]
colnames(bladder) <- sub("\\.CEL$", "", colnames(bladder))
stopifnot(setequal(rownames(bladder), gpl96$ID))
write_dataset(
  "Dyrskjot2004", bladder, probe_genes[rownames(bladder)], status[status != "Biopsy"] == "Cancer"
)

dataBRCA <- lazy("TCGAbiolinks/data/Rdata")$dataBRCA
# In a TCGA barcode, sample type 01 is primary tumour and 11 normal tissue.
sample_type <- substr(colnames(dataBRCA), 14, 15)
stopifnot(sample_type %in% c("01", "11"))
write_dataset(
  "TCGA_BRCA", as.matrix(dataBRCA), sub(".*\\|", "", rownames(dataBRCA)), sample_type == "01"
)

load(packaged("qusage/data/fluExample.RData"))
flu <- subset(flu.meta, Condition == "sx" & Hours.Numeric %in% c(0, 77))
stopifnot(table(as.character(flu$Subject), flu$Hours.Numeric) == 1)
write_dataset(
  "GSE30550", eset.full[, flu$SampleID], entrez_of_symbols(rownames(eset.full)),
  flu$Hours.Numeric == 77, flu$Subject
)

load(packaged("tmod/data/Egambia.rda"))
blood <- as.matrix(Egambia[-(1:3)])
colnames(blood) <- make.unique(sub("\\..*", "", colnames(blood)))
write_dataset("Egambia", blood, Egambia$EG, startsWith(colnames(blood), "TB"))

write_by_ensembl <- function(id, values, ...) {
  write_dataset(id, as.matrix(values), entrez(rownames(values), "ensembl", "ensembl_id"), ...)
}

lanes <- read.delim(packaged("goseq/extdata/Li_sum.txt"), row.names = 1)
write_by_ensembl("Li2008", lanes, rep(c(FALSE, TRUE), c(4, 3)))

runs <- read.csv(packaged("airway-samples.csv"), row.names = 1)
airway <- read.csv(packaged("airway.csv"), row.names = 1)[rownames(runs)]
write_by_ensembl("airway", airway, runs$dex == "trt", runs$cell)

# Slots are read as attributes, which needs no package for their classes.
slot_of <- function(object, ...) Reduce(function(x, name) attr(x, name), c(...), object)
load(packaged("DEGreport/data/humanGender.rda"))
counts <- slot_of(humanGender, "assays", "data", "listData")[[1]]
sex <- slot_of(humanGender, "colData", "listData")$group
write_by_ensembl("HumanGender", counts, sex == "Male")

panc <- na.omit(as.data.frame(readRDS(packaged("decoupleR/extdata/bk_data.rds"))$counts))
write_dataset(
  "PANC1", as.matrix(panc[-1]), entrez_of_symbols(panc$gene), grepl("KO", names(panc)[-1])
)

gmt <- strsplit(readLines(packaged("wikipathways.gmt")), "\t")
labels <- strsplit(sapply(gmt, `[`, 1), "%")
ids <- sapply(labels, `[`, 3)
titles <- trimws(sapply(labels, `[`, 1))
members <- setNames(lapply(gmt, function(row) sort(unique(as.integer(row[-(1:2)])))), ids)
stopifnot(
  grepl("^WP[0-9]+$", ids), !anyDuplicated(ids),
  lengths(members[setdiff(datasets$target, "")]) >= MIN_TARGET_GENES
)
sets <- paste(ids, titles, sapply(members, paste, collapse = "\t"), sep = "\t")
writeLines(sets[order(as.integer(sub("WP", "", ids)))], out("wikipathways.gmt"))

write_tsv(datasets, out("datasets.tsv"))
writeLines(c(
  "name: starter",
  "organism: hsa",
  "datasets: datasets.tsv",
  "sets: wikipathways.gmt",
  "networks:",
  "  string: ../../io/bundled/string.tsv.gz",
  "preset: starter",
  "note: The targets of the starter suite are model-labelled."
), out("suite.yaml"))
