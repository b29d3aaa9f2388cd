# Autocovariance of a centred series at each lag.
kernel <- function(x, lags) {
  declare(type(x = double(NA)), type(lags = integer(1)))
  n <- length(x)
  out <- double(lags)
  for (k in seq_len(lags)) {
    s <- 0
    for (t in 1:(n - k)) s <- s + x[t] * x[t + k]
    out[k] <- s / n
  }
  out
}
inputs <- function() {
  list(small = list(x = rnorm(200), lags = 20L), large = list(x = rnorm(3e4), lags = 150L))
}
