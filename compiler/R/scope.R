# Questions from the compiler that are easier to answer in R.

shipped_packages <- c("base", "stats", "utils", "methods", "tools", "parallel", "graphics",
                      "grDevices", "grid", "splines", "stats4", "compiler", "tcltk")

# c(package, name) if `fn` ships with R, else NULL. `symbol` is the name it was found under.
library_home <- function(fn, symbol) {
  if (identical(fn, declare)) return(c("base", "declare"))
  # The methods package masks base's kronecker() with a generic that only S4 objects notice.
  if (isS4(fn) && identical(fn, methods::kronecker)) return(c("methods", "kronecker"))
  home <- if (is.primitive(fn)) .BaseNamespaceEnv else environment(fn)
  if (!isNamespace(home)) return(NULL)
  package <- unname(getNamespaceName(home))
  if (!package %in% shipped_packages) return(NULL)
  is_it <- function(name) identical(get0(name, home, inherits = FALSE), fn)
  if (!is.null(symbol) && is_it(as.character(symbol))) return(c(package, as.character(symbol)))
  name <- if (is.primitive(fn)) {
    sub("^.Primitive\\(\"(.*)\"\\)$", "\\1", deparse(fn))
  } else {
    Find(is_it, sort(getNamespaceExports(home), method = "radix"))
  }
  if (!is.null(name)) c(package, name)
}

library_function <- function(home) {
  if (identical(home, c("base", "declare"))) declare else get(home[[2L]], asNamespace(home[[1L]]))
}

# list(value) for package::symbol, or NULL if there is none.
exported_value <- function(package, symbol) {
  tryCatch(list(getExportedValue(package, as.character(symbol))), error = function(e) NULL)
}

# The functions from `scope` out to its top level that are named like methods of `generic`.
users_methods <- function(generic, scope) {
  names <- ls(scope, all.names = TRUE)
  names <- names[startsWith(names, paste0(generic, "."))]
  names <- names[vapply(names, exists, NA, scope, mode = "function")]
  if (identical(scope, topenv(scope))) return(names)
  c(names, users_methods(generic, parent.env(scope)))
}

# The names that may be those of methods, and that base R does not see.
private_dotted_names <- function(scope) {
  for (public in list(globalenv(), baseenv(), .BaseNamespaceEnv, emptyenv())) {
    if (identical(scope, public)) return(character())
  }
  names <- grep(".", names(scope), fixed = TRUE, value = TRUE, useBytes = TRUE)
  if (isNamespace(scope)) names else c(names, private_dotted_names(parent.env(scope)))
}

first_deparsed_line <- function(code, width) {
  deparse(code, max(20L, min(width, 500L)), backtick = !is.symbol(code), nlines = 1L)
}

# Whether generated code can spell this string in UTF-8 and get the same string back. R matches
# names in the session's encoding, so one that has no spelling there is left to R.
survives_utf8 <- function(string) {
  switch(Encoding(string),
    "UTF-8" = validUTF8(string) && !is.na(iconv(string, "UTF-8", "")),
    unknown = l10n_info()[["UTF-8"]] && validUTF8(string),
    FALSE
  )
}

# The text of a closure, for the reader. `extent` is the number of the first line, and the columns
# at which the function starts and ends.
written_source <- function(fn) {
  reference <- attr(fn, "srcref")
  file <- attr(reference, "srcfile")
  if (!is.environment(file) || length(reference) != 8L) return(NULL)
  name <- file$filename
  if (inherits(file, "srcfilealias")) file <- file$original
  lines <- if (inherits(file, "srcfilecopy")) {
    getSrcLines(file, reference[[7L]], reference[[8L]])
  } else {
    tryCatch(getSrcLines(file, reference[[7L]], reference[[8L]]), condition = function(e) NULL)
  }
  list(
    lines = lines,
    file = if (is_string(name) && !name %in% c("", "<text>")) name,
    extent = as.integer(reference[c(1L, 5L, 6L)])
  )
}

deparsed_source <- function(fn) {
  attributes(fn) <- NULL
  list(lines = deparse(fn), extent = c(1L, 1L, .Machine$integer.max))
}
