# Shortest distances and predecessors from one node of a weight matrix where NA means no edge.
kernel <- function(W, from) {
  declare(type(W = double(n, n)), type(from = integer(1)))
  if (any(W < 0, na.rm = TRUE)) stop("negative edge weight")
  n <- nrow(W)
  dist <- rep(Inf, n)
  prev <- rep(NA_integer_, n)
  dist[from] <- 0
  todo <- seq_len(n)
  while (length(todo) > 0) {
    pos <- which.min(dist[todo])
    u <- todo[pos]
    if (is.infinite(dist[u])) break
    todo <- todo[-pos]
    for (v in which(!is.na(W[u, ]))) {
      alt <- dist[u] + W[u, v]
      if (alt < dist[v]) {
        dist[v] <- alt
        prev[v] <- u
      }
    }
  }
  names(dist) <- rownames(W)
  list(dist = dist, prev = prev)
}
inputs <- function() list(
  list(W = matrix(ifelse(runif(6400) < 0.1, runif(6400, 1, 9), NA), 80), from = 1L),
  list(W = matrix(c(NA, 2, NA, 2, NA, NA, 7, 1, NA), 3, dimnames = list(c("x", "y", "z"), c("x", "y", "z"))), from = 1L),
  list(W = matrix(NA_real_, 3, 3), from = 2L),
  list(W = matrix(0, 1, 1), from = 1L),
  list(W = matrix(c(0, -1, 1, 0), 2), from = 1L)
)
large_input <- function() {
  list(W = matrix(ifelse(runif(2000^2) < 0.3, runif(2000^2, 1, 9), NA), 2000), from = 1L)
}
