# Spreads the least label along the edges of a graph.
kernel <- function(from, to, n) {
  declare(type(from = integer(m)), type(to = integer(m)), type(n = integer(1)))
  label <- seq_len(n)
  for (round in 1:8) {
    for (e in seq_along(from)) {
      least <- min(label[from[e]], label[to[e]])
      label[from[e]] <- least
      label[to[e]] <- least
    }
  }
  label
}
inputs <- function() lapply(c(small = 100L, large = 50000L), function(n) list(from = sample.int(n, 3 * n, TRUE), to = sample.int(n, 3 * n, TRUE), n = n))
