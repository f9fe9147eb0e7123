# An R function as the method file that the program runs.

# The labels for a list of names, files and functions. The functions are written into `folder`.
method_labels <- function(methods, folder) {
  if (is.function(methods)) methods <- list(methods)
  labels <- if (is.null(names(methods))) character(length(methods)) else names(methods)
  written <- Map(function(method, label, index) {
    if (!is.function(method)) return(method)
    # A name may carry settings, as in "mine[discount=0|1]".
    name <- sub("\\[.*", "", label)
    if (!grepl("^[A-Za-z][A-Za-z0-9._-]*$", name)) {
      stop("give each function a plain name, as in methods = list(mine = f)", call. = FALSE)
    }
    own_folder <- file.path(folder, index)
    dir.create(own_folder)
    paste0(write_method(method, name, own_folder), substring(label, nchar(name) + 1))
  }, methods, labels, seq_along(methods))
  unlist(written, use.names = FALSE)
}

# Writes the function with all that it uses from the R session; returns the file's path.
write_method <- function(method, name, folder) {
  used <- objects_used(method)
  if (name %in% names(used$objects) && !identical(used$objects[[name]], method)) {
    stop("the method ", name, " uses another object of that name; rename one", call. = FALSE)
  }
  objects <- used$objects[names(used$objects) != name]
  is_code <- vapply(objects, function(x) is.function(x) && !is.primitive(x), TRUE)
  declared <- attributes(method)[setdiff(names(attributes(method)), "srcref")]
  lines <- sprintf("library(%s)", used$packages)
  if (!all(is_code)) {
    declared$files <- "objects.rds"
    saveRDS(objects[!is_code], file.path(folder, declared$files))
    lines <- c(lines, 'list2env(readRDS("objects.rds"), globalenv())')
  }
  comments <- vapply(declared, function(x) gsub("[\r\n]", " ", toString(x)), "")
  lines <- c(
    lines, unlist(Map(definition, names(objects)[is_code], objects[is_code])), "",
    sprintf("# %s: %s", names(declared), comments), definition(name, method)
  )
  path <- file.path(folder, paste0(name, ".R"))
  writeLines(enc2utf8(lines), path, useBytes = TRUE)
  path
}

definition <- function(name, f) {
  code <- deparse(f, control = c("keepInteger", "keepNA", "niceNames", "digits17"))
  code[1] <- sprintf("`%s` <- %s", name, code[1])
  if (!isNamespace(environment(f))) return(code)
  c(code, sprintf('environment(`%s`) <- asNamespace("%s")', name, getNamespaceName(environment(f))))
}

# The session's `objects` that a function uses, at any depth, and the attached `packages`.
objects_used <- function(method) {
  objects <- list()
  packages <- character()
  visit <- function(f) {
    if (is.primitive(f) || isNamespace(environment(f))) return()
    for (name in codetools::findGlobals(f)) {
      home <- home_of(name, environment(f))
      place <- if (is.null(home)) "base" else environmentName(home)
      if (startsWith(place, "package:")) {
        packages <<- union(packages, sub("package:", "", place, fixed = TRUE))
      } else if (place != "base") {
        value <- get(name, home)
        if (!name %in% names(objects)) {
          objects[name] <<- list(value)
          if (is.function(value)) visit(value)
        } else if (!identical(objects[[name]], value)) {
          stop("the method uses two different objects called ", name, "; rename one", call. = FALSE)
        }
      }
    }
  }
  visit(method)
  # Attached in the session's order, they hide one another's names in the same way.
  list(objects = objects, packages = rev(intersect(.packages(), packages)))
}

# The environment in which R finds a name, or NULL.
home_of <- function(name, environment) {
  while (!identical(environment, emptyenv())) {
    if (exists(name, environment, inherits = FALSE)) return(environment)
    environment <- parent.env(environment)
  }
  NULL
}
