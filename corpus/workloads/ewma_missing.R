# Exponentially weighted moving average that holds its level across missing values.
kernel <- function(x, lambda = 0.94) {
  declare(type(x = double(NA)), type(lambda = double(1)))
  out <- x
  level <- NA_real_
  for (i in seq_along(x)) {
    if (!is.na(x[i])) {
      level <- if (is.na(level)) x[i] else lambda * level + (1 - lambda) * x[i]
    }
    out[i] <- level
  }
  out
}
inputs <- function() list(
  list(x = rnorm(2000), lambda = 0.9),
  list(x = replace(rnorm(300), sample(300, 40), NA)),
  list(x = c(mon = NA, tue = 2, wed = NaN, thu = 5), lambda = 0.5),
  list(x = c(NA_real_, NA_real_), lambda = 0.5),
  list(x = numeric(0), lambda = 0.5)
)
large_input <- function() {
  list(x = replace(rnorm(2e6), sample(2e6, 1e4), NA), lambda = 0.9)
}
