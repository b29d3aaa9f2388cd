# Power iteration over an edge list.
kernel <- function(from, to, degree) {
  declare(type(from = integer(m)), type(to = integer(m)), type(degree = double(n)))
  rank <- double(length(degree)) + 1 / length(degree)
  for (pass in 1:15) {
    fresh <- double(length(degree))
    for (e in seq_along(from)) fresh[to[e]] <- fresh[to[e]] + rank[from[e]] / degree[from[e]]
    rank <- 0.15 / length(degree) + 0.85 * fresh
  }
  rank
}
inputs <- function() {
  lapply(c(small = 30L, large = 20000L), function(n) {
    list(from = rep(seq_len(n), each = 6), to = sample.int(n, 6 * n, TRUE), degree = rep(6, n))
  })
}
