# All shortest paths of a weighted graph.
kernel <- function(w) {
  declare(type(w = double(n, n)))
  d <- w
  n <- nrow(d)
  for (k in 1:n) {
    for (i in 1:n) {
      for (j in 1:n) {
        if (d[i, k] + d[k, j] < d[i, j]) d[i, j] <- d[i, k] + d[k, j]
      }
    }
  }
  d
}
inputs <- function() lapply(c(small = 15, large = 150), function(n) list(w = matrix(runif(n * n), n)))
