# Running the cases and writing their results. dispatch.R loads this, and has set `job` and `out`.

# Without work for this long, the process ends, so that it cannot outlast a host that was killed.
IDLE_SECONDS <- 120

# Writes a table under another name first, so that the host never reads half of it.
write_whole <- function(table, name) {
  one_line <- function(x) if (is.character(x)) gsub("[\t\r\n]+", " ", x) else sprintf("%.17g", x)
  lines <- do.call(paste, c(lapply(table, one_line), sep = "\t"))
  partial <- file.path(out, "partial")
  writeLines(enc2utf8(c(paste(names(table), collapse = "\t"), lines)), partial, useBytes = TRUE)
  invisible(file.rename(partial, file.path(out, name)))
}

# What a test returns, as the contract's table. NA is an untested set; NaN is left for the host
# to refuse, because it is usually a mistake.
as_table <- function(answer) {
  if (!is.data.frame(answer)) {
    if (length(answer) && is.null(names(answer))) stop("it must name its p-values by gene set")
    answer <- setNames(list(as.character(names(answer)), as.numeric(answer)),
                       c("gene_set", main_column))
  }
  if (!all(c("gene_set", main_column) %in% names(answer))) {
    stop("it must return the columns gene_set and ", main_column)
  }
  given <- as.numeric(answer[[main_column]])
  column <- function(name, default) {
    if (is.null(answer[[name]])) rep(default, length(given)) else answer[[name]]
  }
  reason <- as.character(column("reason", NO_P_VALUE))
  reason[!is.na(given) | is.nan(given)] <- ""
  list(gene_set = as.character(answer[["gene_set"]]), p_value = as.numeric(column("p_value", NA)),
       statistic = as.numeric(column("statistic", NA)), reason = reason)
}

# Tests one case and writes its p-values; returns the row of its status file.
run_case <- function(method, batch, row) {
  case <- read_case(batch, row, sorted = !is.null(function_name))
  set.seed(case$seed)
  start <- cpu_seconds() - preparing_seconds
  answer <- method$test(case)
  seconds <- max(0, cpu_seconds() - preparing_seconds - start)
  write_whole(as_table(answer), sprintf("pvalues-%s.tsv", row$case))
  list(status = "ok", cpu_seconds = seconds, message = "")
}

# Runs the cases of a folder; returns whether none of them failed.
run_batch <- function(method, folder) {
  batch <- read_batch(folder)
  all_went_well <- TRUE
  for (index in seq_along(batch$cases$case)) {
    row <- lapply(batch$cases, `[`, index)
    report <- tryCatch(
      run_case(method, batch, row),
      skip = function(why) list(status = "skipped", message = conditionMessage(why)),
      error = function(why) {
        message("case ", row$case, ": ", as.character(why))
        list(status = "failed", message = conditionMessage(why))
      }
    )
    write_whole(report, sprintf("status-%s.tsv", row$case))
    all_went_well <- all_went_well && report$status != "failed"
  }
  all_went_well
}

load_method <- function() {
  method <- if (is.null(function_name)) load_adapter() else load_function()
  versions <- vapply(method$packages, function(x) as.character(utils::packageVersion(x)), "")
  write_whole(list(package = c("R", method$packages),
                   version = c(as.character(getRversion()), versions)), "versions.tsv")
  method
}

# Version 1 of the contract: the job folder is the only batch.
run_job <- function() {
  method <- load_method()
  invisible(run_batch(method, job))
}

# Whether the folder appears before the process has been idle for too long.
appears <- function(folder) {
  waited <- 0
  while (!dir.exists(folder)) {
    if (waited > IDLE_SECONDS) return(FALSE)
    pause <- min(0.005 + waited / 10, 0.1)
    Sys.sleep(pause)
    waited <- waited + pause
  }
  TRUE
}

# Version 2: the batches 1, 2, ... appear in the job folder. After a failure the process ends, so
# that whatever state the error has left cannot reach another batch.
serve_batches <- function() {
  method <- load_method()
  number <- 1L
  while (appears(file.path(job, number))) {
    # An adapter may keep what it has worked out for one job, so it starts afresh for the next.
    if (number > 1 && is.null(function_name)) {
      rm(list = ls(prepared, all.names = TRUE), envir = prepared)
      method <- load_adapter()
    }
    if (!run_batch(method, file.path(job, number))) break
    file.create(file.path(out, paste0("done-", number)))
    number <- number + 1L
  }
}
