# Finding, installing and calling the program.

program_folder <- function() file.path(tools::R_user_dir("enrichbench", "data"), "python")

installed <- function(name) {
  if (.Platform$OS.type == "windows") {
    file.path(program_folder(), "Scripts", paste0(name, ".exe"))
  } else {
    file.path(program_folder(), "bin", name)
  }
}

find_program <- function() {
  places <- c(getOption("enrichbench.program"), installed("enrichbench"), Sys.which("enrichbench"))
  found <- places[file.exists(places)]
  if (!length(found)) {
    stop("the enrichbench program is not on PATH. Call enrichbench::install_program(), or set ",
         "options(enrichbench.program = \"/path/to/enrichbench\")", call. = FALSE)
  }
  path.expand(found[[1]])
}

install_program <- function(from = NULL, python = NULL) {
  if (is.null(from)) from <- paste0("enrichbench==", utils::packageVersion("enrichbench"))
  if (is.null(python)) python <- find_python()
  if (file.exists(from)) from <- normalizePath(from)
  message("Installing ", from, " into ", program_folder())
  run_step(python, c("-m", "venv", program_folder()))
  run_step(installed("python"), c("-m", "pip", "install", "--quiet", "--upgrade", from))
  invisible(installed("enrichbench"))
}

find_python <- function() {
  is_recent <- c("-c", "import sys; sys.exit(sys.version_info < (3, 11))")
  for (python in Sys.which(c("python3", "python", "py", paste0("python3.", 14:11)))) {
    if (nzchar(python) && run_command(python, is_recent)$status == 0) return(python)
  }
  stop("Python 3.11 or later is needed. Install it, or give its path as `python`", call. = FALSE)
}

run_command <- function(command, arguments, ...) {
  processx::run(command, arguments, error_on_status = FALSE, env = variables(), encoding = "UTF-8", ...)
}

run_step <- function(command, arguments) {
  done <- run_command(command, arguments, stderr_to_stdout = TRUE)
  if (done$status != 0) stop("the installation failed:\n", done$stdout, call. = FALSE)
}

# Calls one of the program's Python functions; returns its table.
call_program <- function(name, arguments) {
  program <- find_program()
  folder <- tempfile("enrichbench")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  write_request(name, arguments, folder)

  shown <- character()
  show <- function(line, process) {
    shown <<- c(shown, line)
    message(line)
  }
  done <- run_command(program, c("call", folder), stderr_line_callback = show)
  if (done$status != 0) {
    stop(program, " ended with code ", done$status, ": ", utils::tail(shown, 1), call. = FALSE)
  }
  reply <- jsonlite::read_json(file.path(folder, "reply.json"))
  if (!is.null(reply$error)) stop(errorCondition(reply$error, class = "enrichbench_error"))
  table <- decode_frame(reply$table, folder)
  for (key in names(reply$attributes)) attr(table, key) <- unlist(reply$attributes[[key]])
  if (length(reply$tables)) attr(table, "tables") <- lapply(reply$tables, decode_frame, folder)
  for (notice in setdiff(attr(table, "notices"), shown)) message(notice)
  table
}

write_request <- function(name, arguments, folder) {
  if (!all(nzchar(names(arguments)))) stop("further arguments must be named", call. = FALSE)
  if (anyDuplicated(names(arguments))) stop("an argument is given twice", call. = FALSE)
  if (!is.null(arguments[["methods"]])) {
    arguments$methods <- method_labels(arguments$methods, folder)
    # The caller's own code runs in this R, which has the packages that it needs.
    is_own <- grepl("\\.[Rr]($|\\[|,)", arguments$methods)
    if (any(is_own) && is.null(arguments[["runtime"]])) arguments$runtime <- "local"
  }
  encoded <- lapply(Filter(Negate(is.null), arguments), encode, folder)
  jsonlite::write_json(list(`function` = name, arguments = encoded), file.path(folder, "request.json"),
                       auto_unbox = TRUE, digits = I(17), na = "null", null = "null")
}

# The environment for the program, in which it finds the R that is running, and its libraries.
variables <- function() {
  joined <- function(...) paste(c(...), collapse = .Platform$path.sep)
  own <- c(PATH = joined(R.home("bin"), Sys.getenv("PATH")), R_LIBS = joined(.libPaths()),
           LD_LIBRARY_PATH = joined(library_path()), PYTHONIOENCODING = "utf-8", R_TESTS = "")
  current <- unclass(Sys.getenv())
  c(current[!toupper(names(current)) %in% names(own)], own)
}

# LD_LIBRARY_PATH without the folders that R adds as it starts. They include the system's, from
# which a Python that was installed elsewhere would load the wrong libpython.
library_path <- function() {
  folders <- function(text) unlist(strsplit(trimws(text), ":", fixed = TRUE))
  script <- file.path(R.home("etc"), "ldpaths")
  added <- if (file.exists(script)) {
    code <- 'unset LD_LIBRARY_PATH; . "$0"; echo "$LD_LIBRARY_PATH"'
    processx::run("sh", c("-c", code, script), error_on_status = FALSE)$stdout
  }
  setdiff(folders(Sys.getenv("LD_LIBRARY_PATH")), folders(added))
}
