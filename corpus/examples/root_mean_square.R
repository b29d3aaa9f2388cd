# Root mean square error: vector code that fuses into one loop with no temporaries.
kernel <- function(observed, predicted) {
  declare(type(observed = double(n)), type(predicted = double(n)))
  sqrt(sum((observed - predicted)^2) / length(observed))
}
inputs <- function() list(
  list(observed = rnorm(300), predicted = rnorm(300)),
  list(observed = c(1, NA), predicted = c(1, 2)),
  list(observed = c(1e200, 1), predicted = c(-1e200, 1)),
  list(observed = numeric(0), predicted = numeric(0))
)
