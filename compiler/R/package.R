# Loading the package, and what it remembers for the session.

session <- new.env(parent = emptyenv())

# The value of `compute`, which is evaluated once per session.
remembered <- function(name, compute) {
  if (is.null(session[[name]])) session[[name]] <- compute
  session[[name]]
}

declare <- get0("declare", baseenv(), ifnotfound = function(...) invisible())

# An environment of the `function` expressions that the prelude's files assign at top level.
parse_prelude <- function(folder) {
  definitions <- new.env(parent = emptyenv())
  for (path in list.files(folder, "[.]R$", full.names = TRUE)) {
    for (code in parse(path, keep.source = FALSE, encoding = "UTF-8")) {
      if (defines_function(code)) definitions[[as.character(code[[2L]])]] <- code[[3L]]
    }
  }
  definitions
}

is_call_of <- function(code, names) {
  is.call(code) && is.symbol(code[[1L]]) && as.character(code[[1L]]) %in% names
}

defines_function <- function(code) {
  is_call_of(code, c("<-", "=")) && !is.call(code[[2L]]) && is_call_of(code[[3L]], "function")
}

.onLoad <- function(libname, pkgname) {
  namespace <- topenv()
  session$home <- getNamespaceInfo(namespace, "path")
  session$prelude <- parse_prelude(file.path(session$home, "prelude"))
  session$bodies <- hashtab()
  namespace$r_version <- sum(unlist(getRversion()) * c(10000L, 100L, 1L))
  .Call(C_start_package, namespace, session$prelude)
  # R's byte compiler loads itself on first use, which would triple the first compilation's time.
  serialized_bytecode(native_call(list(quote(x)), FALSE), list(x = NULL))
}

.onUnload <- function(libpath) {
  .Call(C_stop_package)
}
