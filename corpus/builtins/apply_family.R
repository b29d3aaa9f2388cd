# Results that simplify to a vector, to a matrix, or not at all.
kernel <- function(x, m) {
  declare(type(x = double(NA)), type(m = double(NA, NA)))
  list(sapply(x, function(v) v^2), sapply(x, function(v) c(low = v - 1, high = v + 1)),
       sapply(x, function(v) if (v > 0) 1L else 0.5), sapply(x, function(v) x[x > v]),
       vapply(x, max, numeric(1), 0), lapply(x, rep, 2), mapply(function(a, b) a * b, x, seq_along(x)),
       Reduce(`+`, x, accumulate = TRUE), Reduce(function(a, b) a - b, x, 0, right = TRUE),
       Filter(function(v) v > 0, x), Position(function(v) v > 0, x), replicate(2, runif(2)),
       apply(m, 1, "sum"), apply(m, 2, range), apply(m, 1, function(r) r / max(r)),
       apply(m, c(1, 2), function(v) v + 1), apply(array(m, c(2, 2, 2)), 3, max))
}
inputs <- function() list(
  list(x = rnorm(6), m = matrix(rnorm(12), 3)),
  list(x = c(a = 1, b = 2), m = matrix(1:4 / 2, 2, dimnames = list(c("p", "q"), c("r", "s")))),
  list(x = 1, m = matrix(1)),
  list(x = numeric(0), m = matrix(0, 0, 2))
)
