# Jackknife bias and standard error of a ratio estimator.
kernel <- function(y, x) {
  declare(type(y = double(n)), type(x = double(n)))
  n <- length(y)
  full <- sum(y) / sum(x)
  loo <- sapply(seq_len(n), function(i) sum(y[-i]) / sum(x[-i]))
  centre <- mean(loo)
  c(estimate = full,
    bias = (n - 1) * (centre - full),
    se = sqrt((n - 1) / n * sum((loo - centre)^2)))
}
inputs <- function() {
  x <- runif(120, 1, 10)
  list(
    list(y = 2 * x + rnorm(120), x = x),
    list(y = c(a = 3, b = 8, c = 5), x = c(a = 1, b = 4, c = 2)),
    list(y = c(1, NA, 3), x = c(2, 2, 2)),
    list(y = 5, x = 2)
  )
}
large_input <- function() {
  x <- runif(5000, 1, 10)
  list(y = 2 * x + rnorm(5000), x = x)
}
