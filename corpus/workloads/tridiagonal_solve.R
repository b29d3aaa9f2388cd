# Solution of a tridiagonal linear system by forward elimination and back substitution.
kernel <- function(lower, main, upper, rhs) {
  declare(type(lower = double(NA)), type(main = double(n)),
          type(upper = double(NA)), type(rhs = double(n)))
  n <- length(main)
  for (i in 2:n) {
    w <- lower[i - 1] / main[i - 1]
    main[i] <- main[i] - w * upper[i - 1]
    rhs[i] <- rhs[i] - w * rhs[i - 1]
  }
  x <- numeric(n)
  x[n] <- rhs[n] / main[n]
  for (i in (n - 1):1) {
    x[i] <- (rhs[i] - upper[i] * x[i + 1]) / main[i]
  }
  x
}
inputs <- function() list(
  list(lower = runif(999), main = 3 + runif(1000), upper = runif(999), rhs = rnorm(1000)),
  list(lower = rep(-1, 49), main = rep(2, 50), upper = rep(-1, 49), rhs = rep(1, 50)),
  list(lower = 1, main = c(0, 1), upper = 1, rhs = c(1, 2)),
  list(lower = c(1, 1), main = c(4, 4, 4), upper = c(1, 1), rhs = c(1, NA, 3)),
  list(lower = numeric(0), main = 2, upper = numeric(0), rhs = 6)
)
large_input <- function() {
  list(lower = runif(1e6 - 1), main = 3 + runif(1e6), upper = runif(1e6 - 1), rhs = rnorm(1e6))
}
