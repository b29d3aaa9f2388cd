# Rescales each column to run from zero to one.
kernel <- function(x) {
  declare(type(x = double(n, p)))
  out <- matrix(0, nrow(x), ncol(x))
  for (j in seq_len(ncol(x))) {
    low <- min(x[, j])
    out[, j] <- (x[, j] - low) / (max(x[, j]) - low)
  }
  out
}
inputs <- function() {
  list(small = list(x = matrix(rnorm(600), 60)), large = list(x = matrix(rnorm(2e6), 4000)))
}
