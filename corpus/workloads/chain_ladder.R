# Insurance reserves from a run-off triangle of cumulative claims.
kernel <- function(triangle) {
  n <- ncol(triangle)
  factors <- sapply(1:(n - 1), function(k) {
    rows <- 1:(n - k)
    sum(triangle[rows, k + 1]) / sum(triangle[rows, k])
  })
  full <- triangle
  for (k in 1:(n - 1)) {
    open <- is.na(full[, k + 1])
    full[open, k + 1] <- full[open, k] * factors[k]
  }
  latest <- rev(triangle[row(triangle) + col(triangle) == n + 1])
  data.frame(latest = latest, ultimate = full[, n], to_ultimate = c(1, cumprod(rev(factors))))
}
claims <- function(n) {
  paid <- t(apply(matrix(rexp(n * n), n), 1, cumsum))
  paid[row(paid) + col(paid) > n + 1] <- NA
  paid
}
inputs <- function() list(list(triangle = claims(10)), list(triangle = claims(2)))
large_input <- function() list(triangle = claims(600))
