# Loads the library of hand-written kernels, then runs one of the scripts beside this file.
arguments <- commandArgs(trailingOnly = TRUE)
library_path <- arguments[[1L]]
dyn.load(library_path)

kernel <- function(name, sources = character(), original = NULL, polls_until_restart = 0L) {
  pointer <- .Call("load_kernel", name, sources, polls_until_restart)
  function(...) .Call("run_kernel", pointer, list(...), original)
}

expect_same <- function(actual, expected, ...) {
  if (identical(actual, expected, num.eq = FALSE)) return(invisible())
  for (value in list(actual, expected, ...)) dput(value)
  stop("the first value above should equal the second")
}

# Calls `check` on every combination of the elements of the lists.
for_all <- function(check, ...) {
  choices <- list(...)
  grid <- as.matrix(expand.grid(lapply(choices, seq_along)))
  for (row in seq_len(nrow(grid))) do.call(check, Map(`[[`, choices, grid[row, ]), quote = TRUE)
}

resident_mb <- function() scan("/proc/self/statm", quiet = TRUE)[[2L]] / 256

types <- c(raw = 0, logical = 1, integer = 2, double = 3, complex = 4, character = 5, list = 6)
set.seed(1)
source(arguments[[2L]], encoding = "UTF-8")
cat("finished\n")
