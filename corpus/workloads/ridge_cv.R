# Ridge regression: the penalty by k-fold cross-validation, through the singular values.
kernel <- function(X, y, lambdas, folds = 5) {
  X <- scale(X)
  fold <- sample(rep(1:folds, length.out = nrow(X)))
  mse <- matrix(0, folds, length(lambdas))
  for (f in 1:folds) {
    test <- fold == f
    s <- svd(X[!test, ])
    uty <- crossprod(s$u, y[!test] - mean(y[!test]))
    for (l in seq_along(lambdas)) {
      beta <- s$v %*% (s$d / (s$d^2 + lambdas[l]) * uty)
      mse[f, l] <- mean((y[test] - mean(y[!test]) - X[test, ] %*% beta)^2)
    }
  }
  cv <- colMeans(mse)
  cat("best lambda:", format(lambdas[which.min(cv)], digits = 3), "\n")
  invisible(data.frame(lambda = lambdas, cv = cv, se = apply(mse, 2, sd) / sqrt(folds)))
}
problem <- function(m) list(X = matrix(rnorm(160), 40), y = rnorm(40), lambdas = 10^seq(-2, 3, length.out = m))
inputs <- function() list(problem(6))
large_input <- function() problem(3000)
