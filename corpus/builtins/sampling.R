# Each of R's ways to sample, one after another on the same stream.
kernel <- function(weights, size) {
  declare(type(weights = double(NA)), type(size = integer(1)))
  n <- length(weights)
  list(sample.int(n, 1), sample(n), sample(weights, size, replace = TRUE), sample(1e5, size),
       sample(n, size, TRUE, weights), sample(n, size, prob = weights),
       rmultinom(2, size, weights), rbinom(size, 10, 0.3), rgamma(1, 2, 3))
}
inputs <- function() {
  list(list(weights = runif(400), size = 30L), list(weights = c(1, 1, 2), size = 2L),
       list(weights = c(1, 0, 0), size = 2L), list(weights = c(1, NA), size = 1L))
}
