# C code that kernels call, and the text that goes before a kernel.

tccq_library <- function(code = character(), headers = character(), libraries = character(),
                         files = character(), include_paths = character(),
                         library_paths = character()) {
  if (any(grepl("[\"<>\n]", checked_strings(headers)))) {
    fail_usage("`headers` must be plain names or paths, such as \"math.h\"")
  }
  is_local <- file.exists(checked_strings(headers))
  structure(class = "tccq_library", list(
    code = enc2utf8(checked_strings(code)),
    headers = replace(checked_strings(headers), is_local, full_paths(headers[is_local])),
    libraries = checked_strings(libraries),
    files = full_paths(checked_strings(files)),
    include_paths = full_paths(checked_strings(include_paths)),
    library_paths = full_paths(checked_strings(library_paths))
  ))
}

full_paths <- function(paths) {
  paths <- as.character(paths)
  absent <- paths[!file.exists(paths)]
  if (length(absent)) fail_usage(describe_value(absent[[1L]]), " does not exist")
  enc2native(normalizePath(paths))
}

# One library with the fields of all; NULL if there are none.
merge_libraries <- function(extlibs) {
  if (!length(extlibs)) return(NULL)
  if (inherits(extlibs, "tccq_library")) extlibs <- list(extlibs)
  if (!is.list(extlibs) || !all(vapply(extlibs, inherits, NA, "tccq_library"))) {
    fail_usage("`extlibs` must be a list of tccq_library() objects")
  }
  merged <- do.call(Map, c(list(c), unname(lapply(extlibs, unclass))))
  lapply(merged, function(field) if (identical(field, merged$code)) field else unique(field))
}

# The libraries come before the kernel's own declarations, which must agree with them.
library_text <- function(libraries) {
  c(sprintf("#include <%s>", libraries$headers), libraries$code)
}

kernel_preamble <- function(libraries, uses_lanes = FALSE) {
  headers <- if (uses_lanes) {
    remembered("lanes_text", joined_sources(c("runtime/kernel.h", "runtime/lanes.h")))
  } else {
    remembered("kernel_text", joined_sources("runtime/kernel.h"))
  }
  if (is.null(libraries)) headers else paste(c(library_text(libraries), headers), collapse = "\n")
}

# The text of some of the package's own C files, with each file that they include put in once.
joined_sources <- function(paths) {
  root <- file.path(session$home, "include")
  seen <- character()
  expand <- function(path) {
    if (path %in% seen) return(NULL)
    seen <<- c(seen, path)
    lines <- as.list(readLines(file.path(root, path)))
    for (i in grep("^#include \"", lines)) {
      name <- strsplit(lines[[i]], "\"", fixed = TRUE)[[1L]][[2L]]
      lines[i] <- list(expand(if (file.exists(file.path(root, name))) name else
                                file.path(dirname(path), name)))
    }
    unlist(lines)
  }
  paste0(unlist(lapply(paths, expand)), "\n", collapse = "")
}
