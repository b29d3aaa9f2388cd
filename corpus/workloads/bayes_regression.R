# A Gibbs sampler for linear regression with conjugate priors.
kernel <- function(X, y, n_iter) {
  p <- ncol(X)
  XtX <- t(X) %*% X
  Xty <- t(X) %*% y
  sigma2 <- var(y)
  draws <- matrix(NA, n_iter, p + 1)
  for (i in 1:n_iter) {
    V <- solve(XtX / sigma2 + diag(p) / 100)
    beta <- V %*% Xty / sigma2 + t(chol(V)) %*% rnorm(p)
    sigma2 <- 1 / rgamma(1, (length(y) + 1) / 2, (1 + crossprod(y - X %*% beta)) / 2)
    draws[i, ] <- c(beta, sigma2)
  }
  lag1 <- apply(draws, 2, function(d) acf(d, lag.max = 1, plot = FALSE)$acf[2])
  rbind(mean = colMeans(draws), apply(draws, 2, quantile, c(0.025, 0.975)), lag1)
}
design <- function(n_iter) {
  X <- cbind(intercept = 1, a = rnorm(30), b = runif(30))
  list(X = X, y = drop(X %*% 1:3) + rnorm(30), n_iter = n_iter)
}
inputs <- function() list(design(30))
large_input <- function() design(8000)
