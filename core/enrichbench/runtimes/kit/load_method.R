# Loading the method, which is an adapter or a function, as a list of `test(case)` and the
# `packages` that it uses. dispatch.R loads this, and has set `method_file` and `function_name`.

NO_P_VALUE <- "the package gave no p-value"
# The column that a bare number goes into.
main_column <- if (identical(facts$returns, "score")) "statistic" else "p_value"

# The CPU time of this process and its children; the third element would be the elapsed time.
cpu_seconds <- function() sum(proc.time()[-3], na.rm = TRUE)
preparing_seconds <- 0

# Declines the case; the message should name the remedy.
skip <- function(message) {
  stop(structure(class = c("skip", "condition"), list(message = message, call = NULL)))
}

# Evaluates `value` once for the whole batch, and outside the time of any case.
prepared <- new.env()
once <- function(name, value) {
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
each_set <- function(sets, test_set) {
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

load_adapter <- function() {
  adapter <- list2env(list(skip = skip, once = once, each_set = each_set, packages = character()),
                      parent = globalenv())
  # Loads one of the method's helper files.
  adapter$include <- function(name) sys.source(file.path(dirname(method_file), name), adapter)
  sys.source(method_file, adapter)
  if (!is.function(adapter$test)) stop(basename(method_file), " must define test(case)")
  for (package in adapter$packages) {
    suppressPackageStartupMessages(library(package, character.only = TRUE))
  }
  list(test = adapter$test, packages = adapter$packages)
}

load_function <- function() {
  # The file finds its neighbours in the working folder, which is the job's scratch space.
  file.copy(list.files(dirname(method_file), full.names = TRUE), ".", overwrite = TRUE)
  lines <- sub("^\ufeff", "", readLines(method_file, encoding = "UTF-8", warn = FALSE))
  code <- parse(text = lines, srcfile = basename(method_file), encoding = "UTF-8")
  # The file runs as source() would run it. Its own definitions hide the helpers.
  list2env(list(skip = skip, each_set = each_set), globalenv())
  at_start <- loadedNamespaces()
  suppressPackageStartupMessages(eval(code, globalenv()))
  # A package that is used as limma::camera loads now, so that its version is recorded.
  for (package in packages_named(code)) requireNamespace(package, quietly = TRUE)
  parameters <- names(formals(get(function_name, globalenv())))
  test <- function(case) {
    given <- function_arguments(case)
    given <- given[names(given) %in% parameters]
    # By name and not by value, so that an error's message does not print the data.
    call <- as.call(c(as.name(function_name), sapply(names(given), as.name, simplify = FALSE)))
    function_answer(eval(call, given, globalenv()))
  }
  list(test = test, packages = sort(setdiff(loadedNamespaces(), at_start)))
}

packages_named <- function(code) {
  words <- all.names(code)
  unique(words[which(words %in% c("::", ":::", "library", "require")) + 1])
}

# The settings and the needs of a case, in the form that a function gets them.
function_arguments <- function(case) {
  case$seeds <- case$seed
  if (!is.null(case[["permutations"]])) case$permutations <- case$permutations == 1
  if (!is.null(case[["model"]])) {
    tested <- if (is.null(case[["group"]])) case$model[, "tested"] else case$group == 1
    covariates <- case$model[, startsWith(colnames(case$model), "covariate_"), drop = FALSE]
    case$design <- data.frame(case = tested, block = case$block, covariates)
  }
  c(case$settings[!names(case$settings) %in% needs], case[intersect(needs, names(case))])
}

# What a function returns, as an adapter would return it. As in Python, NaN leaves a set untested.
function_answer <- function(answer) {
  without_nan <- function(x) if (is.numeric(x)) replace(x, is.nan(x), NA) else x
  if (!is.data.frame(answer)) return(without_nan(answer))
  if (is.null(answer[["gene_set"]])) answer$gene_set <- rownames(answer)
  answer[] <- lapply(answer, without_nan)
  answer
}
