# Bioconductor's objects, gene sets and formulas as plain matrices, data frames, lists and text.

# A list of the `data`, their `samples` and their `design`, where the object has those.
as_study <- function(data, samples = NULL) {
  study <- if (inherits(data, "SummarizedExperiment")) {
    from_experiment(data)
  } else if (inherits(data, "DGEList")) {
    from_dge_list(data)
  } else if (inherits(data, c("TopTags", "DGELRT", "DGEExact"))) {
    list(data = data$table)
  } else if (inherits(data, "DataFrame")) {
    list(data = as.data.frame(data))
  } else if (is.factor(data) || (is.character(data) && !is.matrix(data))) {
    list(data = as.character(data))
  } else {
    list(data = data)
  }
  if (!is.null(samples)) study$samples <- as_sheet(samples, colnames(study$data))
  study
}

from_experiment <- function(data) {
  assays <- SummarizedExperiment::assayNames(data)
  chosen <- if ("counts" %in% assays) "counts" else 1
  if (length(assays) > 1) message("The assay '", if (chosen == 1) assays[1] else chosen, "' is used.")
  design <- if (inherits(data, "DESeqDataSet")) DESeq2::design(data)
  list(
    data = as.matrix(SummarizedExperiment::assay(data, chosen)),
    samples = as_sheet(SummarizedExperiment::colData(data)),
    # DESeq2 also allows a model matrix, or ~ 1. Neither says what to compare.
    design = if (inherits(design, "formula") && length(all.vars(design))) design
  )
}

from_dge_list <- function(data) {
  # The program works out its own library sizes. edgeR puts all samples in one group by default.
  unused <- c("lib.size", "norm.factors", if (length(unique(data$samples$group)) < 2) "group")
  list(data = data$counts, samples = as_sheet(data$samples[setdiff(names(data$samples), unused)]))
}

# A sample sheet as a data frame. A vector has the groups, by name or in the order of the `columns`.
as_sheet <- function(samples, columns = NULL) {
  if (is.character(samples) && length(samples) == 1) return(samples)
  if (is.atomic(samples) && is.null(dim(samples))) {
    if (!is.null(names(samples))) columns <- names(samples)
    if (length(columns) != length(samples)) {
      stop("samples has ", length(samples), " groups, and the data have ", length(columns),
           " named columns", call. = FALSE)
    }
    return(data.frame(sample = columns, group = unname(samples)))
  }
  sheet <- as.data.frame(samples, optional = TRUE)
  sheet <- sheet[vapply(sheet, function(x) is.atomic(x) && is.null(dim(x)), TRUE)]
  if (ncol(sheet)) sheet
}

# A named list is one collection, and a list without names has several.
as_sets <- function(sets) {
  if (is.character(sets)) return(unname(sets))
  if (is.data.frame(sets) || !is.list(sets)) return(sets)
  if (is.null(names(sets))) return(lapply(sets, as_sets))
  if (anyDuplicated(names(sets)) || !all(nzchar(names(sets)))) {
    stop("each gene set needs a name of its own", call. = FALSE)
  }
  members <- lapply(sets, function(genes) {
    if (!is.null(genes) && !is.atomic(genes)) {
      stop("each gene set must be a vector of gene ids", call. = FALSE)
    }
    genes <- genes[!is.na(genes)]
    # as.character() would write the id 100000 as 1e+05.
    I(if (is.double(genes)) sprintf("%.15g", genes) else as.character(genes))
  })
  plain(members)
}

# A formula as text. A factor whose levels look like numbers is marked, lest it be read as a slope.
design_text <- function(design, sheet) {
  if (is.null(design) || is.character(design)) return(design)
  if (!inherits(design, "formula")) {
    stop("design must be a formula, such as ~ batch + treatment", call. = FALSE)
  }
  looks_numeric <- function(x) {
    (is.factor(x) || is.character(x)) && !all(is.na(suppressWarnings(as.numeric(as.character(x)))))
  }
  factors <- if (is.data.frame(sheet)) names(Filter(looks_numeric, sheet))
  marked <- function(term) {
    if (is.name(term) && as.character(term) %in% factors) return(call("factor", term))
    operators <- c("~", "+", "-", "*", ":", "/", "^", "(", "%in%")
    if (!is.call(term) || !deparse1(term[[1]]) %in% operators) return(term)
    as.call(c(term[[1]], lapply(as.list(term)[-1], marked)))
  }
  deparse1(marked(design))
}
