# Dynamic time warping: the cost of the best alignment of two series.
kernel <- function(a, b) {
  declare(type(a = double(NA)), type(b = double(NA)))
  cost <- matrix(Inf, length(a) + 1L, length(b) + 1L)
  cost[1, 1] <- 0
  for (j in seq_along(b)) {
    for (i in seq_along(a)) {
      cost[i + 1, j + 1] <- abs(a[i] - b[j]) + min(cost[i, j], cost[i, j + 1], cost[i + 1, j])
    }
  }
  cost[length(a) + 1, length(b) + 1]
}
inputs <- function() list(
  list(a = cumsum(rnorm(60)), b = cumsum(rnorm(50))),
  list(a = c(1, NA, 3), b = c(1, 2)),
  list(a = c(1, Inf), b = Inf),
  list(a = numeric(0), b = 1)
)
large_input <- function() list(a = cumsum(rnorm(1000)), b = cumsum(rnorm(1000)))
