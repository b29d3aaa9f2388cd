# Shortest distances from the first vertex, on a dense matrix of weights.
kernel <- function(w) {
  declare(type(w = double(m, m)))
  n <- nrow(w)
  dist <- double(n) + 1e300
  done <- logical(n)
  dist[1] <- 0
  for (step in 1:n) {
    u <- 0L
    best <- 1e301
    for (v in 1:n) {
      if (!done[v] && dist[v] < best) {
        best <- dist[v]
        u <- v
      }
    }
    done[u] <- TRUE
    for (v in 1:n) {
      if (!done[v] && dist[u] + w[v, u] < dist[v]) dist[v] <- dist[u] + w[v, u]
    }
  }
  dist
}
inputs <- function() lapply(c(small = 30, large = 900), function(n) list(w = matrix(runif(n * n), n)))
