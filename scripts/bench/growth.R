# How compile time grows with a kernel's size: build/Rscript scripts/bench/growth.R [LINES [KINDS]]
# Prints CPU seconds, for libtcc code and for the tuned pipeline without the C compiler.

library(tccq, warn.conflicts = FALSE)

# Each gives line `i` of a kernel that has a vector `x` and a number `s`.
kinds <- list(
  straight = function(i) sprintf("s <- s * 0.5 + x[%d]", i),
  variables = function(i) sprintf("v%d <- s + %d; s <- v%d * v%d", i, i, i, (i + 1L) %/% 2L),
  ifs = function(i) sprintf("if (s > %d) s <- s - x[1] else s <- s + %d", i, i),
  ifs_with_variables = function(i) sprintf("v%d <- x[1]; if (s > %d) s <- s - v%d", i, i, i),
  loops = function(i) sprintf("for (i in seq_along(x)) s <- s + x[i] * %d", i),
  vectors = function(i) sprintf("x <- x * s + %d; s <- sum(x)", i),
  stores = function(i) sprintf("x[%d] <- s + x[%d]", i + 1L, i),
  calls = function(i) sprintf("s <- helper(s, %d)", i),
  loop_body = function(i) sprintf("s <- s * 0.5 + x[j] * %d", i)
)
helper <- function(a, b) if (a > b) a - b else a + b

kernel_of <- function(kind, lines) {
  body <- kinds[[kind]](seq_len(lines))
  if (kind == "loop_body") body <- c("for (j in seq_along(x)) {", body, "}")
  text <- c("function(x, s) {", "declare(type(x = double(NA)), type(s = double(1)))", body,
            "s + x[1] }")
  eval(parse(text = text, keep.source = TRUE), globalenv())
}

cpu_seconds <- function(code) {
  tryCatch(sum(system.time(code)[c("user.self", "sys.self")]), tccq_error = function(e) NA)
}

words <- strsplit(commandArgs(TRUE), ",", fixed = TRUE)
sizes <- if (length(words)) as.integer(words[[1L]]) else c(100L, 1000L, 10000L)
invisible(tccq_compile(kernel_of("vectors", 1L))) # loads the prelude
for (kind in if (length(words) > 1L) words[[2L]] else names(kinds)) {
  for (lines in sizes) {
    kernel <- kernel_of(kind, lines)
    cat(sprintf("%-20s %6d lines: libtcc %6.3f s, tuned %6.3f s\n", kind, lines,
                cpu_seconds(tccq_compile(kernel, backend = tccq_backend_tinycc())),
                cpu_seconds(tccq_explain(kernel))))
  }
}
