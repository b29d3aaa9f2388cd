# Counts the triangles of a graph from its adjacency matrix.
kernel <- function(a) {
  declare(type(a = integer(m, m)))
  n <- nrow(a)
  count <- 0L
  for (i in 1:n) {
    for (j in 1:n) {
      if (j > i && a[i, j] == 1L) {
        for (k in 1:n) {
          if (k > j && a[k, i] == 1L && a[k, j] == 1L) count <- count + 1L
        }
      }
    }
  }
  count
}
inputs <- function() lapply(c(small = 20, large = 250), function(n) list(a = matrix(rbinom(n * n, 1, 0.5), n)))
