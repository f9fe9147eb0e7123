# Runs R code over every case of a job folder. Base R only.
#
#   Rscript dispatch.R ADAPTER JOB OUT
#   Rscript dispatch.R FILE FUNCTION JOB OUT
#
# An adapter sets `packages`, which are attached and recorded, and defines `test(case)`. A FUNCTION
# takes its needs and settings by name. docs/contract.md and docs/r.md describe the two.

# Nothing is defined globally, where a method's own source() would overwrite it.
local({
  arguments <- commandArgs(trailingOnly = TRUE)
  method_file <- normalizePath(arguments[1])
  function_name <- if (length(arguments) == 4) arguments[2]
  job <- normalizePath(arguments[length(arguments) - 1])
  out <- normalizePath(arguments[length(arguments)])
  # Rscript passes on this file's path with ~+~ for each space.
  script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
  kit <- dirname(gsub("~+~", " ", script, fixed = TRUE))
  for (part in c("read_job.R", "load_method.R", "run_cases.R")) {
    sys.source(file.path(kit, part), environment())
  }
  if (facts$contract == "1") run_job() else serve_batches()
})
