# The package's errors. All inherit from tccq_error.

fail <- function(class, ..., fields = list()) {
  stop(structure(c(list(message = paste0(...), call = NULL), fields),
                 class = c(class, "tccq_error", "error", "condition")))
}

fail_usage <- function(...) fail("tccq_usage_error", ...)

fail_build <- function(log) {
  fail("tccq_build_error", "the C code could not be built:\n", trimws(paste(log, collapse = "\n")))
}

describe_value <- function(x) {
  if (is_string(x)) return(encodeString(x, quote = "\""))
  if (is.primitive(x)) "a primitive function" else paste0("an object of class ", class(x)[[1L]])
}

refuse <- function(kind, reason, way_out, file = NA_character_, source = NA_character_,
                   line = NA_integer_, column = NA_integer_) {
  place <- if (!is.na(line)) paste0(" ", describe_place(file, line, column))
  fail(
    c(paste0("tccq_", kind), "tccq_refusal"),
    "cannot compile", place, ": ", reason,
    if (!is.na(source) && nzchar(source)) paste0("\n", excerpt(source, line, column)),
    if (!is.na(way_out) && nzchar(way_out)) paste0("\nWay out: ", way_out),
    fields = list(kind = kind, reason = reason, way_out = way_out, file = file, source = source,
                  line = line, column = column)
  )
}

# `words` are the kind, reason, way out, file and source line of the compiler's refusal.
raise_refusal <- function(words, line, column) {
  if (line == 0L) line <- column <- NA_integer_
  refuse(words[[1L]], words[[2L]], words[[3L]], words[[4L]], words[[5L]], line, column)
}

refuse_nesting <- function(limit) {
  refuse("limit", paste("the code is nested more than", limit, "calls deep"),
         "split the expression, keeping its parts in variables")
}

refuse_size <- function(limit) {
  refuse("limit", paste("the code has more than", limit, "parts"), "use loops or helper functions")
}

refuse_memory <- function() {
  refuse("limit", "compiling this function takes too much memory", "compile smaller functions")
}

describe_place <- function(file, line, column) {
  if (is.na(file)) return(sprintf("line %d, column %d", line, column))
  paste(file, line, column, sep = ":")
}

# A source line with a caret under a column. Long lines are cut to the part around it.
excerpt <- function(source, line, column, most = 100L) {
  source <- sub("\r$", "", iconv(source, "UTF-8", "UTF-8", sub = "?"))
  first <- if (column > most) column - most %/% 2L else 1L
  shown <- substr(source, first, first + most + 20L)
  before <- strsplit(substr(shown, 1L, column - first), "")[[1L]]
  padding <- ifelse(before == "\t", "\t", strrep(" ", nchar(before, "width")))
  margin <- format(c(line, ""))
  paste0("  ", margin, " | ", c(shown, paste0(paste(padding, collapse = ""), "^")), collapse = "\n")
}
