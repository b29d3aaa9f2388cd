# Covariance of centred columns, by loops.
kernel <- function(x) {
  declare(type(x = double(n, p)))
  out <- matrix(0, ncol(x), ncol(x))
  for (a in seq_len(ncol(x))) {
    for (b in seq_len(ncol(x))) {
      s <- 0
      for (i in seq_len(nrow(x))) s <- s + x[i, a] * x[i, b]
      out[a, b] <- s / (nrow(x) - 1)
    }
  }
  out
}
inputs <- function() {
  list(small = list(x = matrix(rnorm(300), 50)), large = list(x = matrix(rnorm(9e4), 1500)))
}
