# The backends: what turns generated C into something to run.

tccq_backend_auto <- function(skip = character(), dump = character(), verify_ir = FALSE,
                              assert_facts = FALSE, cc = NULL, flags = character(), cache = TRUE) {
  with_c_compiler(new_backend("auto", skip, dump, verify_ir, assert_facts), cc, flags, cache)
}

tccq_backend_shlib <- function(skip = character(), dump = character(), verify_ir = FALSE,
                               assert_facts = FALSE, cc = NULL, flags = character(), cache = TRUE) {
  with_c_compiler(new_backend("shlib", skip, dump, verify_ir, assert_facts), cc, flags, cache)
}

tccq_backend_tinycc <- function(skip = character(), dump = character(), verify_ir = FALSE,
                                assert_facts = FALSE) {
  new_backend("tinycc", skip, dump, verify_ir, assert_facts)
}

tccq_backend_source <- function(skip = character(), dump = character(), verify_ir = FALSE,
                                assert_facts = FALSE) {
  new_backend("source", skip, dump, verify_ir, assert_facts)
}

tccq_optimisations <- function() .Call(C_report_optimisations)

new_backend <- function(kind, skip, dump, verify_ir, assert_facts) {
  backend <- list(kind = kind, verify_ir = checked_flag(verify_ir),
                  assert_facts = checked_flag(assert_facts))
  if (length(skip)) {
    known <- c("all", tccq_optimisations())
    unknown <- setdiff(unlist(strsplit(checked_strings(skip), ",", fixed = TRUE)), known)
    if (length(unknown)) {
      fail_usage("`skip` has no optimisation ", describe_value(unknown[[1L]]), "; it takes ",
                 toString(known))
    }
    backend$skip <- paste(skip, collapse = ",")
  }
  if (length(dump)) backend$dump <- paste(checked_strings(dump), collapse = ",")
  class(backend) <- "tccq_backend"
  backend
}

with_c_compiler <- function(backend, cc, flags, cache) {
  if (length(cc)) backend$cc <- checked_strings(cc)
  if (length(flags)) backend$flags <- checked_strings(flags)
  backend$cache <- checked_flag(cache)
  backend
}

checked_flag <- function(value) {
  if (!is.logical(value) || length(value) != 1L || is.na(value)) {
    fail_usage("`", substitute(value), "` must be TRUE or FALSE")
  }
  value
}

checked_strings <- function(value) {
  if (!is.null(value) && (!is.character(value) || anyNA(value))) {
    fail_usage("`", substitute(value), "` must be a character vector without NA")
  }
  as.character(value)
}

check_backend <- function(backend) {
  has_tinycc <- .Call(C_tinycc_is_linked)
  if (backend$kind == "tinycc" && !has_tinycc) fail_without_tinycc()
  if (backend$kind == "shlib" || !has_tinycc) c_compiler(backend)
}

fail_without_tinycc <- function() {
  fail("tccq_backend_error",
       "tccq was installed without libtcc. Install it (Debian: apt install libtcc-dev tcc) and ",
       "reinstall tccq, or use tccq_backend_shlib()")
}

print.tccq_backend <- function(x, ...) {
  settings <- Filter(Negate(isFALSE), unclass(x)[-1L])
  cat("<tccq backend: ", x$kind, ">\n", sep = "")
  for (name in names(settings)) cat("  ", name, ": ", toString(settings[[name]]), "\n", sep = "")
  invisible(x)
}
