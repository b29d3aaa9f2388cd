# Counts values in equal bins.
kernel <- function(x, bins) {
  declare(type(x = double(NA)), type(bins = integer(1)))
  counts <- integer(bins)
  for (i in seq_along(x)) {
    b <- as.integer(x[i] * bins) + 1L
    counts[b] <- counts[b] + 1L
  }
  counts
}
inputs <- function() lapply(c(small = 1e3, large = 2e6), function(n) list(x = runif(n), bins = 64L))
