# Runs an R adapter over every case of a job folder. Base R only.
#
#   Rscript dispatch.R ADAPTER JOB OUT
#
# The adapter sets `packages`, which are attached and recorded, and defines `test(case)`.
# docs/contract.md lists what `case` holds and what `test` returns.

arguments <- commandArgs(trailingOnly = TRUE)
adapter_file <- arguments[1]
job <- arguments[2]
out <- arguments[3]
NO_P_VALUE <- "the package gave no p-value"

# A file of the job, with every cell as text.
read_text_table <- function(name) {
  read.delim(file.path(job, name), colClasses = "character", quote = "", comment.char = "",
             na.strings = character(), encoding = "UTF-8", check.names = FALSE)
}

# A numbered file of the job, such as genes-3.tsv, as a matrix.
read_numbers <- function(kind, number) {
  path <- file.path(job, sprintf("%s-%s.tsv", kind, number))
  columns <- strsplit(readLines(path, n = 1), "\t", fixed = TRUE)[[1]]
  matrix(scan(path, skip = 1, sep = "\t", quiet = TRUE), ncol = length(columns), byrow = TRUE,
         dimnames = list(NULL, columns))
}

# Neighbouring cases mostly share their files, so the last one of each kind is kept.
recent <- new.env()
read_shared <- function(kind, number, read = read_numbers) {
  if (!identical(recent[[kind]]$number, number)) {
    recent[[kind]] <- list(number = number, value = read(kind, number))
  }
  recent[[kind]]$value
}

read_ids <- function(kind, number) read_text_table(sprintf("%s-%s.tsv", kind, number))$gene

# Writes a table under another name first, so that the host never reads half of it.
write_whole <- function(table, name) {
  one_line <- function(x) if (is.character(x)) gsub("[\t\r\n]+", " ", x) else sprintf("%.17g", x)
  lines <- do.call(paste, c(lapply(table, one_line), sep = "\t"))
  partial <- file.path(out, "partial")
  writeLines(enc2utf8(c(paste(names(table), collapse = "\t"), lines)), partial, useBytes = TRUE)
  invisible(file.rename(partial, file.path(out, name)))
}

facts <- with(read_text_table("job.tsv"), setNames(as.list(value), key))
if (facts$contract != "1") stop("this dispatcher reads contract 1, not ", facts$contract)
needs <- strsplit(facts$needs, ",", fixed = TRUE)[[1]]
# The column that a bare number goes into.
main_column <- if (identical(facts$returns, "score")) "statistic" else "p_value"
parsers <- list(logical = as.logical, integer = as.integer, number = as.numeric, text = identity)
settings <- with(read_text_table("settings.tsv"),
                 setNames(Map(function(type, value) parsers[[type]](value), type, value), name))
members <- read_text_table("sets.tsv")
set_of_member <- factor(members$gene_set, levels = unique(members$gene_set))
matrices <- read_text_table("matrices.tsv")

# What every case gets.
knowledge <- list(settings = settings, whole_sets = split(members$gene, set_of_member))
if ("symbols" %in% needs) {
  knowledge$symbols <- with(read_text_table("symbols.tsv"), setNames(symbol, gene))
}
if ("network" %in% needs) knowledge$network <- read_text_table("network.tsv")
if ("topology" %in% needs) {
  knowledge$topology <- list(pathways = read_text_table("pathways.tsv"),
                             entries = read_text_table("entries.tsv"),
                             relations = read_text_table("relations.tsv"))
}

# The `case` that test() gets, for one row of cases.tsv.
read_case <- function(row) {
  about <- matrices[matrices$matrix == row$matrix, ]
  ids <- read_shared("ids", row$gene_map, read_ids)
  with_ids <- function(values) {
    rownames(values) <- ids
    values
  }
  measured <- members$gene %in% ids
  sets <- split(members$gene[measured], set_of_member[measured])
  samples <- read_shared("samples", row$matrix)
  case <- c(knowledge, list(seed = as.integer(row$seed), ids = ids, sets = sets[lengths(sets) > 0]))
  if ("weights" %in% needs) {
    weights <- setNames(as.numeric(members$weight), members$gene)
    case$weights <- split(weights[measured], set_of_member[measured])[names(case$sets)]
  }
  if ("de" %in% needs) case$de <- ids[read_shared("de", row$labelling)[, "row"]]
  if ("genes" %in% needs) case$genes <- as.data.frame(with_ids(read_shared("genes", row$labelling)))
  if ("design" %in% needs) {
    case$model <- read_shared("model", row$labelling)
    if (file.exists(file.path(job, sprintf("labels-%s.tsv", row$labelling)))) {
      case$group <- read_shared("labels", row$labelling)[, "case"]
    }
    case$block <- samples[, "block"]
  }
  if ("expression" %in% needs) {
    case$expression <- with_ids(read_shared("expression", row$matrix))
    case$voom <- about$voom == "1"
  }
  if (about$scale == "counts" && any(c("expression", "counts") %in% needs)) {
    case$counts <- with_ids(read_shared("counts", row$matrix))
    case$library_size <- samples[, "library_size"]
  }
  if ("permutations" %in% needs) case$permutations <- read_shared("permutations", row$matrix)
  case
}

# What a test returns, as the contract's table. NA is an untested set; NaN is left for the host
# to refuse, because it is usually a mistake.
as_table <- function(answer) {
  if (!is.data.frame(answer)) {
    if (length(answer) && is.null(names(answer))) stop("test() must name its p-values by gene set")
    answer <- setNames(data.frame(as.character(names(answer)), as.numeric(answer)),
                       c("gene_set", main_column))
  }
  column <- function(name, default) {
    if (is.null(answer[[name]])) rep(default, nrow(answer)) else answer[[name]]
  }
  if (!all(c("gene_set", main_column) %in% names(answer))) {
    stop("test() must return the columns gene_set and ", main_column)
  }
  given <- as.numeric(answer[[main_column]])
  reason <- as.character(column("reason", NO_P_VALUE))
  list(gene_set = as.character(answer[["gene_set"]]), p_value = as.numeric(column("p_value", NA)),
       statistic = as.numeric(column("statistic", NA)),
       reason = as.character(ifelse(is.na(given) & !is.nan(given), reason, "")))
}

# The CPU time of this process and its children; the third element would be the elapsed time.
cpu_seconds <- function() sum(proc.time()[-3], na.rm = TRUE)
preparing_seconds <- 0

# The adapter runs in an environment of its own, which has these helpers.
adapter <- new.env()
# Declines the case; the message should name the remedy.
adapter$skip <- function(message) {
  stop(structure(class = c("skip", "condition"), list(message = message, call = NULL)))
}
# Evaluates `value` once for the whole job, and outside the time of any case.
prepared <- new.env()
adapter$once <- function(name, value) {
  if (!exists(name, envir = prepared, inherits = FALSE)) {
    before <- preparing_seconds
    start <- cpu_seconds()
    assign(name, value, envir = prepared)
    preparing_seconds <<- before + cpu_seconds() - start
  }
  get(name, envir = prepared)
}
# Tests the sets one by one. `test_set(genes)` returns a p-value or score, c(p-value, statistic),
# or why the set is left untested. An error spoils only its set, unless every set has one.
adapter$each_set <- function(sets, test_set) {
  answers <- lapply(sets, function(genes) tryCatch(test_set(genes), error = identity))
  failed <- vapply(answers, inherits, TRUE, "error")
  if (length(sets) && all(failed)) stop(answers[[1]])
  answers[failed] <- lapply(answers[failed], conditionMessage)
  number <- function(i) {
    vapply(answers, function(x) if (is.numeric(x)) as.numeric(x[i]) else NA_real_, 0)
  }
  reason <- vapply(answers, function(x) if (is.character(x)) x[1] else NO_P_VALUE, "")
  p <- number(1)
  statistic <- if (main_column == "statistic") p else number(2)
  data.frame(gene_set = as.character(names(sets)), p_value = replace(p, is.nan(p), NA),
             statistic = statistic, reason = reason, row.names = NULL)
}
# Loads one of the method's helper files.
adapter$include <- function(name) sys.source(file.path(dirname(adapter_file), name), adapter)
adapter$packages <- character()
sys.source(adapter_file, adapter)
if (!is.function(adapter$test)) stop(basename(adapter_file), " must define test(case)")
for (package in adapter$packages) {
  suppressPackageStartupMessages(library(package, character.only = TRUE))
}
versions <- vapply(adapter$packages, function(x) as.character(utils::packageVersion(x)), "")
write_whole(list(package = c("R", adapter$packages),
                 version = c(as.character(getRversion()), versions)), "versions.tsv")

# Tests one case and writes its p-values; returns the row of its status file.
run_case <- function(row) {
  case <- read_case(row)
  set.seed(case$seed)
  start <- cpu_seconds() - preparing_seconds
  answer <- adapter$test(case)
  seconds <- max(0, cpu_seconds() - preparing_seconds - start)
  write_whole(as_table(answer), sprintf("pvalues-%s.tsv", row$case))
  list(status = "ok", cpu_seconds = seconds, message = "")
}

cases <- read_text_table("cases.tsv")
for (index in seq_len(nrow(cases))) {
  row <- cases[index, ]
  report <- tryCatch(
    run_case(row),
    skip = function(why) list(status = "skipped", message = conditionMessage(why)),
    error = function(why) {
      message("case ", row$case, ": ", as.character(why))
      list(status = "failed", message = conditionMessage(why))
    }
  )
  write_whole(report, sprintf("status-%s.tsv", row$case))
}
