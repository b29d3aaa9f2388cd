# Least and greatest values and their positions, with ties, signed zeros, NA, NaN and nothing left.
kernel <- function(x, k, drop_na) {
  declare(type(x = double(NA)), type(k = integer(NA)), type(drop_na = logical(1)))
  list(min(x, na.rm = drop_na), max(x, k, na.rm = drop_na), max(k, na.rm = drop_na),
       min(x[1], x[2]), max(k[1], k[2], TRUE), range(x, na.rm = drop_na), range(x, finite = TRUE),
       which.min(x), which.max(x), which.max(k), which.min(k > 0), which(x > 0),
       any(x > 0, na.rm = drop_na), all(k > 0, TRUE, na.rm = drop_na))
}
inputs <- function() list(
  list(x = rnorm(50), k = sample(5L, 40, TRUE), drop_na = FALSE),
  list(x = c(a = NaN, b = NA, c = -Inf, d = -Inf), k = c(NA, -.Machine$integer.max), drop_na = FALSE),
  list(x = c(NA, NaN, Inf), k = c(3L, NA), drop_na = TRUE),
  list(x = c(0, -0), k = -1L, drop_na = FALSE),
  list(x = NaN, k = NA_integer_, drop_na = TRUE),
  list(x = numeric(0), k = integer(0), drop_na = FALSE)
)
