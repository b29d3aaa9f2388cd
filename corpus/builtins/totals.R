# Sums, products and means: several arguments, missing values, and types that depend on values.
kernel <- function(x, k, drop_na) {
  declare(type(x = double(NA)), type(k = integer(NA)), type(drop_na = logical(1)))
  list(sum(x, na.rm = drop_na), sum(k, na.rm = drop_na), sum(k > 0, na.rm = drop_na),
       sum(x, k, 0.1, na.rm = drop_na), sum(k, k, -5L), sum(ifelse(x > 0, x, 0L)), sum(),
       prod(x, na.rm = drop_na), prod(k, 2), mean(x, na.rm = drop_na), mean(k, na.rm = drop_na),
       mean(k > 1), sum(complex(real = 1:3, imaginary = 0.1)))
}
inputs <- function() list(
  list(x = rnorm(37), k = sample(-9:9, 20, TRUE), drop_na = FALSE),
  list(x = c(a = 1, b = NA, c = Inf), k = c(2L, NA), drop_na = TRUE),
  list(x = c(-1, NA), k = c(2L, NA), drop_na = FALSE),
  list(x = c(.Machine$double.xmax, 2^969), k = c(.Machine$integer.max, 1L), drop_na = FALSE),
  list(x = -0, k = .Machine$integer.max %/% 2L + 2L, drop_na = TRUE),
  list(x = numeric(0), k = integer(0), drop_na = FALSE)
)
