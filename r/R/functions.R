# The exported functions. Each hands its arguments to the Python function of the same name.

analyze <- function(data, sets, samples = NULL, design = NULL, methods = NULL, ...) {
  study <- as_study(data, samples)
  # A DESeqDataSet's own design applies unless the caller describes the comparison another way.
  if (is.null(design) && is.null(samples) && !"adjust" %in% names(list(...))) design <- study$design
  call_program("analyze", list(
    data = study$data, sets = as_sets(sets), samples = study$samples,
    design = design_text(design, study$samples), methods = methods, ...
  ))
}

score <- function(data, sets, samples = NULL, ...) {
  study <- as_study(data, samples)
  call_program("score", list(data = study$data, sets = as_sets(sets), samples = study$samples, ...))
}

run <- function(suite = NULL, methods = NULL, ...) {
  call_program("run", list(suite = suite, methods = methods, ...))
}

leaderboard <- function(suite = NULL, ...) {
  call_program("leaderboard", list(suite = suite, ...))
}
