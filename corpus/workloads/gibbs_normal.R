# Gibbs sampler for the mean and precision of normal data under semi-conjugate priors.
kernel <- function(y, n_iter, burn = 100L, prior_sd = 10) {
  declare(type(y = double(NA)), type(n_iter = integer(1)),
          type(burn = integer(1)), type(prior_sd = double(1)))
  y <- y[!is.na(y)]
  n <- length(y)
  if (n == 0) stop("no complete observations")
  ybar <- mean(y)
  tau <- 1
  draws <- matrix(NA_real_, n_iter, 2, dimnames = list(NULL, c("mu", "sigma")))
  for (it in 1:n_iter) {
    prec <- n * tau + 1 / prior_sd^2
    mu <- rnorm(1, n * tau * ybar / prec, sqrt(1 / prec))
    tau <- rgamma(1, shape = 0.5 + n / 2, rate = 0.5 + sum((y - mu)^2) / 2)
    draws[it, ] <- c(mu, 1 / sqrt(tau))
  }
  draws[-seq_len(burn), , drop = FALSE]
}
inputs <- function() list(
  list(y = rnorm(40, 3, 2), n_iter = 600L, burn = 100L, prior_sd = 10),
  list(y = rexp(15), n_iter = 300L),
  list(y = c(1.2, NA, 0.4, 2.2, NA), n_iter = 50L, burn = 10L, prior_sd = 1),
  list(y = 4.5, n_iter = 20L, burn = 19L, prior_sd = 5),
  list(y = numeric(0), n_iter = 20L, burn = 5L, prior_sd = 5)
)
large_input <- function() {
  list(y = rnorm(40, 3, 2), n_iter = 80000L, burn = 100L, prior_sd = 10)
}
