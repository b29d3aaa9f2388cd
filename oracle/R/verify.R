# tccq_verify(): checks its arguments and hands over to src/package.c.

is_whole_number <- function(x) {
  is.numeric(x) && length(x) == 1L && isTRUE(x == trunc(x) && abs(x) <= .Machine$integer.max)
}

tccq_verify <- function(fn, n = 200L, seed = 1L, compiler = tccq::tccq_compile, inputs = list(),
                        engines = c("tinycc", "shlib", "shlib-plain"), math = c("exact", "fast")) {
  math <- match.arg(math)
  stopifnot(
    "`fn` must be an R function" = typeof(fn) == "closure",
    "`n` must be a count" = is_whole_number(n) && n >= 0 && n < 2^30,
    "`seed` must be a whole number" = is_whole_number(seed),
    "`compiler` must be a function" = is.function(compiler),
    "`inputs` must be a list of argument lists" =
      is.list(inputs) && all(vapply(inputs, is.list, NA)),
    "`engines` must be names" = is.character(engines) && !anyNA(engines)
  )
  if (inherits(fn, "tccq_function")) fn <- as.function(fn)
  if (isNamespaceLoaded("tccq") && identical(compiler, tccq::tccq_compile)) {
    compiler <- NULL
    if (math == "fast") engines <- union(if (!missing(engines)) engines, "fast")
  } else {
    stopifnot("`engines` applies only to tccq's own compiler" = missing(engines))
    engines <- "compiler"
  }
  report <- .Call(C_verify, fn, inputs, engines, compiler, math == "fast", n, seed)
  report$counts <- data.frame(engine = engines, do.call(rbind, report$counts))
  structure(report, class = "tccq_report")
}

print.tccq_report <- function(x, ...) {
  verdict <- if (x$ok) {
    "The compiled function has R's outcome on every input compared."
  } else if (length(x$findings)) {
    "The compiled function differs from R."
  } else {
    "Nothing is shown: an engine had no input compared."
  }
  cat(verdict, "\n", x$text, sep = "")
  invisible(x)
}
