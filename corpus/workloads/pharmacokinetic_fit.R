# A one-compartment oral-dose model: least-squares absorption rate and time to a threshold.
concentration <- function(t, dose, ka, ke, V) dose * ka / (V * (ka - ke)) * (exp(-ke * t) - exp(-ka * t))
kernel <- function(times, observed, dose, ke, V, threshold) {
  out <- matrix(NA_real_, nrow(observed), 3, dimnames = list(NULL, c("ka", "auc", "t_below")))
  for (i in seq_len(nrow(observed))) {
    loss <- function(ka) sum((observed[i, ] - concentration(times, dose, ka, ke, V))^2)
    ka <- optimize(loss, c(0.3, 5))$minimum
    curve <- function(t) concentration(t, dose, ka, ke, V)
    t_max <- log(ka / ke) / (ka - ke)
    out[i, ] <- c(ka, integrate(curve, 0, 24)$value,
                  uniroot(function(t) curve(t) - threshold, c(t_max, 200))$root)
  }
  out
}
trial <- function(n, threshold = 0.5) {
  times <- c(0.5, 1, 2, 4, 8, 12)
  observed <- t(replicate(n, concentration(times, 100, runif(1, 1, 2), 0.15, 20) * rlnorm(6, 0, 0.1)))
  list(times = times, observed = observed, dose = 100, ke = 0.15, V = 20, threshold = threshold)
}
inputs <- function() list(trial(4), trial(1, threshold = 50))
large_input <- function() trial(500)
