# Centres and scales each column.
kernel <- function(x) {
  declare(type(x = double(n, p)))
  z <- x
  for (j in seq_len(ncol(x))) {
    m <- sum(x[, j]) / nrow(x)
    s <- sqrt(sum((x[, j] - m)^2) / (nrow(x) - 1))
    z[, j] <- (x[, j] - m) / s
  }
  z
}
inputs <- function() list(small = list(x = matrix(rnorm(600), 60)), large = list(x = matrix(rnorm(1e6), 2000)))
