# For each query, how many entries of a sorted table are less than or equal to it.
kernel <- function(table, queries) {
  declare(type(table = double(NA)), type(queries = double(NA)))
  pos <- integer(length(queries))
  for (q in seq_along(queries)) {
    lo <- 0L
    hi <- length(table)
    while (lo < hi) {
      mid <- (lo + hi + 1L) %/% 2L
      if (table[mid] <= queries[q]) lo <- mid else hi <- mid - 1L
    }
    pos[q] <- lo
  }
  pos
}
inputs <- function() list(
  list(table = sort(runif(1000)), queries = runif(800)),
  list(table = c(1, 2, 2, 2, 5), queries = c(-Inf, 2, 4.9, 5, Inf)),
  list(table = numeric(0), queries = c(1, 2)),
  list(table = c(1, 2), queries = numeric(0)),
  list(table = c(1, 2, 3), queries = c(2, NA))
)
large_input <- function() {
  list(table = sort(runif(1e5)), queries = runif(1e5))
}
