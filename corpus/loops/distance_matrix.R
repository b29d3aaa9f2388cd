# Euclidean distance between every two rows.
kernel <- function(x) {
  declare(type(x = double(n, p)))
  n <- nrow(x)
  d <- matrix(0, n, n)
  for (i in seq_len(n)) {
    for (j in seq_len(n)) {
      s <- 0
      for (k in seq_len(ncol(x))) s <- s + (x[i, k] - x[j, k])^2
      d[i, j] <- sqrt(s)
    }
  }
  d
}
inputs <- function() lapply(c(small = 20, large = 600), function(n) list(x = matrix(rnorm(n * 6), n)))
