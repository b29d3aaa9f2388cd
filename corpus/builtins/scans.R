# Running and parallel summaries and differences, with names, gaps, overflow and recycling.
kernel <- function(x, k, lag) {
  declare(type(x = double(NA)), type(k = integer(NA)), type(lag = integer(1)))
  list(cumsum(x), cumsum(k), cumsum(k > 0), cumprod(x), cummax(x), cummin(x), cummax(k),
       pmin(x, 0), pmax(0L, k), pmax(x, k, 0.5, na.rm = TRUE), pmin(cbind(x, x), 1),
       diff(x), diff(k, lag), diff(x, differences = 2), diff(cbind(x, 1)))
}
inputs <- function() list(
  list(x = rnorm(30), k = sample(-9:9, 30, TRUE), lag = 2L),
  list(x = c(a = 1, b = NaN, c = 3, d = NA), k = c(1L, NA, 2L), lag = 1L),
  list(x = c(0, -0, Inf, -Inf), k = c(.Machine$integer.max, 1L, -.Machine$integer.max), lag = 1L),
  list(x = 1, k = 1L, lag = 5L),
  list(x = c(1, 2), k = 1:2, lag = 0L)
)
