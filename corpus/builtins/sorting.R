# Stable orders of short, long, skewed and tied keys.
kernel <- function(x, k, down) {
  declare(type(x = double(n)), type(k = integer(n)), type(down = logical(1)))
  list(sort(x, decreasing = down), sort(k, down, na.last = TRUE), order(x, decreasing = down),
       order(k, decreasing = down), order(k, x, na.last = FALSE), rank(x),
       rank(k, ties.method = "min"),
       rank(k, ties.method = "last"), is.unsorted(x),
       findInterval(x, c(-1, 0, 0, 1), rightmost.closed = TRUE, left.open = down))
}
inputs <- function() list(
  list(x = rnorm(5000), k = sample(50L, 5000, TRUE), down = FALSE),
  list(x = sample(c(2^(-999:999), -1 - 1:2001 * 2^-52)), k = sample(2e9L, 4000) - 1e9L, down = TRUE),
  list(x = sample(c(0, -0, 1, NA, NaN, Inf), 300, TRUE), k = sample(c(NA, 1:2), 300, TRUE), down = TRUE),
  list(x = round(rnorm(400)), k = sample(-9:9, 400, TRUE), down = TRUE),
  list(x = c(b = 1, a = -1, c = 1), k = c(z = 2L, y = 2L, x = 1L), down = FALSE),
  list(x = numeric(0), k = integer(0), down = FALSE)
)
