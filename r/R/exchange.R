# Values as the program's `call` command reads and writes them: JSON, with floats in binary files.

# Marks a value that goes into the JSON as it is.
plain <- function(value) structure(list(kind = "plain", value = value), class = "enrichbench_plain")

encode <- function(x, folder) {
  if (inherits(x, "enrichbench_plain")) return(unclass(x))
  if (inherits(x, "Matrix")) x <- as.matrix(x)
  if (is.matrix(x) && is.numeric(x)) return(encode_matrix(x, folder))
  if (is.matrix(x) || inherits(x, "DataFrame")) x <- as.data.frame(x)
  if (is.data.frame(x)) return(encode_frame(x, folder))
  if (isS4(x) || is.object(x) && !is.atomic(x) || !is.atomic(x) && !is.list(x)) {
    stop("an object of class ", class(x)[1], " cannot be used; give a matrix or a data frame",
         call. = FALSE)
  }
  if (is.null(names(x))) {
    if (is.list(x)) return(list(kind = "list", values = lapply(x, encode, folder)))
    return(list(kind = "plain", value = x))
  }
  if (!is.numeric(x)) return(list(kind = "plain", value = as.list(x)))
  list(kind = "series", rows = I(names(x)), values = encode_column(x, folder))
}

encode_matrix <- function(x, folder) {
  if (is.null(rownames(x)) || is.null(colnames(x))) {
    stop("the matrix needs gene ids as row names, and samples as column names", call. = FALSE)
  }
  list(kind = "matrix", rows = I(rownames(x)), columns = I(colnames(x)),
       values = encode_column(as.double(x), folder))
}

encode_frame <- function(x, folder) {
  # Row names that are integers only number the rows.
  rows <- if (is.character(attr(x, "row.names"))) I(rownames(x))
  list(kind = "frame", rows = rows, columns = I(names(x)),
       values = lapply(unname(as.list(x)), encode_column, folder))
}

encode_column <- function(x, folder) {
  if (is.object(x) || is.list(x)) x <- as.character(x)
  if (!is.double(x)) return(list(kind = "plain", value = I(as.vector(x))))
  path <- tempfile("floats", folder)
  # R's NA is a signalling NaN, on which NumPy would warn.
  writeBin(as.vector(replace(x, is.na(x), NaN)), path, endian = "little")
  list(kind = "floats", file = basename(path))
}

decode_frame <- function(frame, folder) {
  columns <- lapply(frame$values, decode_column, folder)
  table <- list2DF(columns)
  names(table) <- as.character(frame$columns)
  if (!is.null(frame$rows)) rownames(table) <- as.character(frame$rows)
  table
}

# The file holds the column's numbers or, for other kinds, each row's place among the `values`.
decode_column <- function(column, folder) {
  path <- file.path(folder, column$file)
  numbers <- readBin(path, "double", file.size(path) / 8, endian = "little")
  numbers[is.nan(numbers)] <- NA
  if (column$kind == "floats") return(numbers)
  as.vector(unlist(column$values), column$kind)[numbers]
}
