# Horner's rule at each point.
kernel <- function(coefficients, x) {
  declare(type(coefficients = double(NA)), type(x = double(NA)))
  out <- double(length(x))
  for (i in seq_along(x)) {
    value <- 0
    for (k in seq_along(coefficients)) value <- value * x[i] + coefficients[k]
    out[i] <- value
  }
  out
}
inputs <- function() {
  lapply(c(small = 200, large = 3e5), function(n) list(coefficients = rnorm(16), x = runif(n, -1, 1)))
}
