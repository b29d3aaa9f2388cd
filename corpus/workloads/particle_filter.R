# Bootstrap particle filter for a stochastic-volatility model.
kernel <- function(y, n_particles = 300, phi = 0.95, sigma = 0.3) {
  x <- rnorm(n_particles, 0, sigma / sqrt(1 - phi^2))
  loglik <- 0
  vol <- ess <- numeric(length(y))
  for (t in seq_along(y)) {
    x <- phi * x + rnorm(n_particles, sd = sigma)
    logw <- dnorm(y[t], 0, exp(x / 2), log = TRUE)
    w <- exp(logw - max(logw))
    loglik <- loglik + max(logw) + log(mean(w))
    w <- w / sum(w)
    ess[t] <- 1 / sum(w^2)
    vol[t] <- weighted.mean(exp(x / 2), w)
    x <- x[sample.int(n_particles, replace = TRUE, prob = w)]
  }
  list(loglik = loglik, vol = vol, ess = round(ess, 1))
}
inputs <- function() {
  list(list(y = rnorm(40)), list(y = rt(20, 3), n_particles = 20), list(y = c(1, NA, 2)),
       list(y = numeric(0)))
}
large_input <- function() list(y = rnorm(3000), n_particles = 100)
