# Cross products of every pair of columns.
kernel <- function(x) {
  declare(type(x = double(n, p)))
  out <- matrix(0, ncol(x), ncol(x))
  for (a in 1:ncol(x)) {
    for (b in a:ncol(x)) {
      s <- 0
      for (i in 1:nrow(x)) s <- s + x[i, a] * x[i, b]
      out[a, b] <- s
      out[b, a] <- s
    }
  }
  out
}
inputs <- function() list(small = list(x = matrix(rnorm(400), 50)), large = list(x = matrix(rnorm(1e5), 1000)))
