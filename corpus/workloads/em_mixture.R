# A Gaussian mixture in several dimensions, fitted by expectation-maximisation.
dmvn <- function(X, mu, S) {
  exp(-0.5 * (mahalanobis(X, mu, S) + ncol(X) * log(2 * pi) + determinant(S)$modulus))
}
kernel <- function(X, k, max_iter = 50, tol = 1e-8) {
  mu <- lapply(sample(nrow(X), k), function(i) X[i, ])
  Sigma <- rep(list(cov(X)), k)
  w <- rep(1 / k, k)
  old <- -Inf
  for (iter in 1:max_iter) {
    dens <- sapply(1:k, function(j) w[j] * dmvn(X, mu[[j]], Sigma[[j]]))
    ll <- sum(log(rowSums(dens)))
    resp <- dens / rowSums(dens)
    for (j in 1:k) {
      fit <- cov.wt(X, resp[, j], method = "ML")
      mu[[j]] <- fit$center
      Sigma[[j]] <- fit$cov + diag(1e-6, ncol(X))
    }
    w <- colMeans(resp)
    if (ll - old < tol) break
    old <- ll
  }
  list(mu = do.call(rbind, mu), w = w, cluster = max.col(resp, "first"), bic = -2 * ll + log(nrow(X)) * k)
}
inputs <- function() list(list(X = rbind(matrix(rnorm(60), 30), matrix(rnorm(60, 4), 30)), k = 2))
large_input <- function() list(X = matrix(rnorm(120), 60), k = 3, max_iter = 300, tol = -Inf)
