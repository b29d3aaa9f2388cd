# Slope of a response on each column.
kernel <- function(x, y) {
  declare(type(x = double(n, p)), type(y = double(n)))
  slope <- double(ncol(x))
  for (j in seq_len(ncol(x))) {
    centred <- x[, j] - sum(x[, j]) / nrow(x)
    slope[j] <- sum(centred * y) / sum(centred^2)
  }
  slope
}
inputs <- function() list(small = list(x = matrix(rnorm(1200), 100), y = rnorm(100)), large = list(x = matrix(rnorm(1e6), 2000), y = rnorm(2000)))
