# Lotka-Volterra trajectories on a time grid by the classical Runge-Kutta method.
kernel <- function(y0, parms, times) {
  declare(type(y0 = double(2)), type(parms = double(4)), type(times = double(NA)))
  deriv <- function(y) {
    c(y[1] * (parms[1] - parms[2] * y[2]),
      y[2] * (parms[3] * y[1] - parms[4]))
  }
  out <- matrix(0, length(times), 2)
  y <- y0
  out[1, ] <- y
  for (i in seq_len(length(times) - 1)) {
    h <- times[i + 1] - times[i]
    k1 <- deriv(y)
    k2 <- deriv(y + h / 2 * k1)
    k3 <- deriv(y + h / 2 * k2)
    k4 <- deriv(y + h * k3)
    y <- y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    out[i + 1, ] <- y
  }
  out
}
inputs <- function() list(
  list(y0 = c(10, 5), parms = c(1.1, 0.4, 0.1, 0.4), times = seq(0, 40, by = 0.05)),
  list(y0 = c(prey = 2, pred = 1), parms = c(a = 0.7, b = 1.3, c = 1, d = 1), times = sort(runif(80, 0, 5))),
  list(y0 = c(10, 5), parms = c(1.1, 0.4, 0.1, 0.4), times = seq(0, 200, by = 20)),
  list(y0 = c(10, 5), parms = c(1.1, 0.4, 0.1, 0.4), times = 0),
  list(y0 = c(10, 5), parms = c(1.1, 0.4, 0.1, 0.4), times = numeric(0))
)
large_input <- function() {
  list(y0 = c(10, 5), parms = c(1.1, 0.4, 0.1, 0.4), times = seq(0, 400, by = 0.005))
}
