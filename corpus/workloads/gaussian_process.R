# Gaussian-process regression, with the length scale chosen by marginal likelihood.
rbf <- function(a, b, ell) exp(-0.5 * outer(a, b, "-")^2 / ell^2)
kernel <- function(x, y, x_new, scales, noise = 0.1) {
  n <- length(x)
  evidence <- sapply(scales, function(ell) {
    L <- t(chol(rbf(x, x, ell) + diag(noise, n)))
    z <- forwardsolve(L, y)
    -0.5 * sum(z^2) - sum(log(diag(L))) - n / 2 * log(2 * pi)
  })
  ell <- scales[which.max(evidence)]
  K_inv <- chol2inv(chol(rbf(x, x, ell) + noise * diag(n)))
  Ks <- rbf(x_new, x, ell)
  mu <- as.numeric(Ks %*% K_inv %*% y)
  sd <- sqrt(pmax(1 - rowSums((Ks %*% K_inv) * Ks), 0))
  data.frame(x = x_new, mean = mu, lower = mu + qnorm(0.025) * sd, upper = mu + qnorm(0.975) * sd)
}
inputs <- function() {
  x <- sort(runif(15, 0, 6))
  list(list(x = x, y = sin(x) + rnorm(15, sd = 0.2), x_new = seq(0, 6, 0.5), scales = 1:8 / 4),
       list(x = c(1, 1), y = c(0, 1), x_new = 2, scales = 1, noise = 0))
}
large_input <- function() {
  x <- sort(runif(10, 0, 6))
  list(x = x, y = sin(x), x_new = seq(0, 6, 0.5), scales = seq(0.1, 3, length.out = 5000))
}
