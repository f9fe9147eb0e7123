# Reading a job folder into cases. dispatch.R loads this, and has set `job`.

# A tab-separated file as a list of columns of text.
read_columns <- function(folder, name) {
  connection <- file(file.path(folder, name), "r")
  on.exit(close(connection))
  headings <- strsplit(readLines(connection, n = 1), "\t", fixed = TRUE)[[1]]
  scan(connection, setNames(rep(list(""), length(headings)), headings), sep = "\t", quote = "",
       na.strings = character(), encoding = "UTF-8", quiet = TRUE)
}

read_frame <- function(name) {
  data.frame(read_columns(job, name), check.names = FALSE, stringsAsFactors = FALSE)
}

facts <- with(read_columns(job, "job.tsv"), setNames(as.list(value), key))
if (!facts$contract %in% c("1", "2")) {
  stop("this dispatcher reads contracts 1 and 2, not ", facts$contract)
}
is_binary <- facts$contract == "2"
needs <- strsplit(facts$needs, ",", fixed = TRUE)[[1]]
members <- read_columns(job, "sets.tsv")
set_of_member <- factor(members$gene_set, levels = unique(members$gene_set))

# What every case gets.
knowledge <- list(whole_sets = split(members$gene, set_of_member))
if (file.exists(file.path(job, "network.tsv"))) knowledge$network <- read_frame("network.tsv")
if ("topology" %in% needs) {
  knowledge$topology <- list(pathways = read_frame("pathways.tsv"),
                             entries = read_frame("entries.tsv"),
                             relations = read_frame("relations.tsv"))
}

# Neighbouring cases mostly share their inputs, so the last value of each kind is kept. `value` is
# evaluated only if `key` has changed.
recent <- new.env()
remembered <- function(kind, key, value) {
  if (!identical(recent[[kind]]$key, key)) recent[[kind]] <- list(key = key, value = value)
  recent[[kind]]$value
}

numbers_file <- function(batch, kind, number) {
  file.path(batch$folder, paste0(kind, "-", number, if (is_binary) ".bin" else ".tsv"))
}

read_text_numbers <- function(path) {
  columns <- strsplit(readLines(path, n = 1), "\t", fixed = TRUE)[[1]]
  matrix(scan(path, skip = 1, sep = "\t", quiet = TRUE), ncol = length(columns), byrow = TRUE,
         dimnames = list(NULL, columns))
}

read_binary_numbers <- function(path) {
  connection <- file(path, "rb")
  on.exit(close(connection))
  columns <- strsplit(readBin(connection, "character"), "\t", fixed = TRUE)[[1]]
  # This asks for a few more numbers than the file holds, and so gets them all.
  values <- readBin(connection, "double", file.size(path) %/% 8, endian = "little")
  dim(values) <- c(length(values) / length(columns), length(columns))
  dimnames(values) <- list(NULL, columns)
  values
}

# A numbered file, such as genes-3.tsv, as a matrix.
read_numbers <- function(batch, kind, number) {
  path <- numbers_file(batch, kind, number)
  remembered(kind, path, if (is_binary) read_binary_numbers(path) else read_text_numbers(path))
}

# What the cases of one folder share.
read_batch <- function(folder) {
  parsers <- list(logical = as.logical, integer = as.integer, number = as.numeric, text = identity)
  listed <- read_columns(folder, "settings.tsv")
  settings <- Map(function(type, value) parsers[[type]](value), listed$type, listed$value)
  shared <- c(knowledge, list(settings = setNames(settings, listed$name)))
  if ("symbols" %in% needs) {
    shared$symbols <- with(read_columns(folder, "symbols.tsv"), setNames(symbol, gene))
  }
  list(folder = folder, shared = shared, cases = read_columns(folder, "cases.tsv"),
       matrices = read_columns(folder, "matrices.tsv"))
}

# The ids of a case's rows, as `positions` in a `vocabulary` that many cases share.
read_gene_map <- function(batch, row) {
  name <- if (is_binary) "vocabulary.tsv" else sprintf("ids-%s.tsv", row$gene_map)
  vocabulary <- remembered("ids as text", c(batch$folder, name),
                           read_columns(batch$folder, name)$gene)
  positions <- if (is_binary) read_numbers(batch, "ids", row$gene_map) else seq_along(vocabulary)
  list(vocabulary = vocabulary, positions = as.integer(positions))
}

# Each set's measured members and their weights. Shuffling the ids changes neither.
measured_sets <- function(gene_map) {
  vocabulary <- gene_map$vocabulary
  is_present <- logical(length(vocabulary))
  is_present[gene_map$positions] <- TRUE
  remembered("sets", list(vocabulary, is_present), {
    places <- remembered("places", vocabulary, match(members$gene, vocabulary))
    measured <- which(is_present[places])
    by_set <- function(values) split(values[measured], set_of_member[measured], drop = TRUE)
    found <- list(sets = by_set(members$gene))
    if ("weights" %in% needs) {
      found$weights <- by_set(setNames(as.numeric(members$weight), members$gene))
    }
    found
  })
}

# The rows in the order of their ids, whatever the locale.
rows_by_id <- function(gene_map) {
  vocabulary <- gene_map$vocabulary
  row_of <- integer(length(vocabulary))
  row_of[gene_map$positions] <- seq_along(gene_map$positions)
  rows <- row_of[remembered("order", vocabulary, order(vocabulary, method = "radix"))]
  rows[rows > 0]
}

# The `case` that test() gets, for one `row` of cases.tsv. Genes are in the order of the files'
# rows or, if `sorted`, of their ids.
read_case <- function(batch, row, sorted) {
  about <- lapply(batch$matrices, `[`, match(row$matrix, batch$matrices$matrix))
  of_matrix <- function(kind) read_numbers(batch, kind, row$matrix)
  of_labelling <- function(kind) read_numbers(batch, kind, row$labelling)
  # Gene statistics that were made elsewhere have no samples, and so lack the optional needs.
  has_samples <- nrow(of_matrix("samples")) > 0
  gene_map <- read_gene_map(batch, row)
  rows <- if (sorted) rows_by_id(gene_map) else seq_along(gene_map$positions)
  ids <- gene_map$vocabulary[gene_map$positions[rows]]
  with_ids <- function(values) `rownames<-`(values[rows, , drop = FALSE], ids)

  case <- c(batch$shared, list(seed = as.integer(row$seed), ids = ids), measured_sets(gene_map))
  if ("de" %in% needs) {
    is_listed <- logical(length(rows))
    is_listed[of_labelling("de")] <- TRUE
    case$de <- ids[is_listed[rows]]
  }
  if ("genes" %in% needs) {
    values <- of_labelling("genes")
    columns <- sapply(colnames(values), function(x) unname(values[rows, x]), simplify = FALSE)
    # data.frame() would take longer than most methods, to check that the ids differ.
    case$genes <- structure(columns, class = "data.frame", row.names = ids)
  }
  if (!has_samples) return(case)
  if ("design" %in% needs) {
    case$model <- of_labelling("model")
    if (file.exists(numbers_file(batch, "labels", row$labelling))) {
      case$group <- of_labelling("labels")[, "case"]
    }
    case$block <- of_matrix("samples")[, "block"]
  }
  if ("expression" %in% needs) {
    case$expression <- with_ids(of_matrix("expression"))
    case$voom <- about$voom == "1"
  }
  if (about$scale == "counts" && any(c("expression", "counts") %in% needs)) {
    case$counts <- with_ids(of_matrix("counts"))
    case$library_size <- of_matrix("samples")[, "library_size"]
  }
  if ("permutations" %in% needs) case$permutations <- of_matrix("permutations")
  case
}
