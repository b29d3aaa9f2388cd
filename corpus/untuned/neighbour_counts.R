# For each point, how many others lie within a radius.
kernel <- function(x, y, radius) {
  declare(type(x = double(n)), type(y = double(n)), type(radius = double(1)))
  counts <- integer(length(x))
  for (i in seq_along(x)) {
    for (j in seq_along(x)) {
      if (i != j && (x[i] - x[j])^2 + (y[i] - y[j])^2 < radius^2) counts[i] <- counts[i] + 1L
    }
  }
  counts
}
inputs <- function() {
  lapply(c(small = 50, large = 1500), function(n) list(x = runif(n), y = runif(n), radius = 0.2))
}
