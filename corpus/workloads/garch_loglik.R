# Negative Gaussian log-likelihood of a GARCH(1,1) model, as handed to an optimiser.
kernel <- function(par, r) {
  declare(type(par = double(3)), type(r = double(NA)))
  omega <- par[1]
  alpha <- par[2]
  beta <- par[3]
  if (omega <= 0 || alpha < 0 || beta < 0 || alpha + beta >= 1) return(Inf)
  n <- length(r)
  h <- numeric(n)
  h[1] <- var(r)
  for (t in 2:n) {
    h[t] <- omega + alpha * r[t - 1]^2 + beta * h[t - 1]
  }
  0.5 * sum(log(2 * pi) + log(h) + r^2 / h)
}
inputs <- function() list(
  list(par = c(0.05, 0.1, 0.85), r = rnorm(2000)),
  list(par = c(omega = 1e-6, alpha = 0.07, beta = 0.9), r = rt(500, 5) / 100),
  list(par = c(0.1, 0.5, 0.6), r = rnorm(20)),
  list(par = c(0.1, 0.1, 0.8), r = c(0.3, NA, -0.2, 1)),
  list(par = c(0.1, 0.1, 0.8), r = 0.5)
)
large_input <- function() {
  list(par = c(0.05, 0.1, 0.85), r = rnorm(2e6))
}
