# Logistic regression coefficients and standard errors by iteratively reweighted least squares.
kernel <- function(X, y, tol = 1e-8, max_iter = 25L) {
  declare(type(X = double(n, p)), type(y = double(n)),
          type(tol = double(1)), type(max_iter = integer(1)))
  stopifnot(all(y %in% c(0, 1)))
  beta <- rep(0, ncol(X))
  converged <- FALSE
  for (iter in 1:max_iter) {
    eta <- as.vector(X %*% beta)
    mu <- plogis(eta)
    w <- mu * (1 - mu)
    info <- crossprod(X, X * w)
    updated <- drop(solve(info, crossprod(X, w * eta + y - mu)))
    converged <- max(abs(updated - beta)) < tol
    beta <- updated
    if (converged) break
  }
  if (!converged) warning("IRLS did not converge")
  list(coef = beta, se = sqrt(diag(solve(info))), iterations = iter)
}
inputs <- function() {
  X <- cbind(1, matrix(rnorm(600), 200))
  y <- as.double(runif(200) < plogis(X %*% c(-0.5, 1, 0, -1)))
  list(
    list(X = X, y = y, tol = 1e-8, max_iter = 25L),
    list(X = cbind(intercept = 1, dose = X[, 2]), y = y),
    list(X = X, y = y, tol = 1e-12, max_iter = 2L),
    list(X = cbind(X[, 1:2], 0), y = y),
    list(X = X[1:3, 1:2], y = c(0, NA, 1))
  )
}
large_input <- function() {
  X <- cbind(1, matrix(rnorm(2e6), 4e5))
  list(X = X, y = as.double(runif(4e5) < plogis(X %*% c(-0.5, 1, 0, -1, 0.3, 0.2))))
}
