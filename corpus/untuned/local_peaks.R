# Marks the points that are highest within a radius.
kernel <- function(x, radius) {
  declare(type(x = double(NA)), type(radius = integer(1)))
  peak <- logical(length(x))
  for (i in seq_along(x)) {
    higher <- 0L
    for (j in max(1L, i - radius):min(length(x), i + radius)) if (x[j] > x[i]) higher <- higher + 1L
    peak[i] <- higher == 0L
  }
  peak
}
inputs <- function() lapply(c(small = 200, large = 1e5), function(n) list(x = rnorm(n), radius = 12L))
