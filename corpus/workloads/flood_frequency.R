# Hydrology: a Gumbel fit to annual maxima, a bootstrap band for return levels, and a trend test.
kernel <- function(flow, year, periods = c(10, 50, 100), B = 200) {
  peaks <- sapply(split(flow, year), max, na.rm = TRUE)
  fit <- function(x) {
    scale <- sd(x) * sqrt(6) / pi
    c(location = mean(x) + digamma(1) * scale, scale = scale)
  }
  level <- function(par) par["location"] - par["scale"] * log(-log(1 - 1 / periods))
  boot <- t(replicate(B, level(fit(sample(peaks, replace = TRUE)))))
  S <- 0
  n <- length(peaks)
  for (i in 1:(n - 1)) S <- S + sum(sign(peaks[(i + 1):n] - peaks[i]))
  z <- (S - sign(S)) / sqrt(n * (n - 1) * (2 * n + 5) / 18)
  if (abs(z) > 1.96) message("the annual maxima have a trend")
  list(level = setNames(level(fit(peaks)), paste0("T", periods)),
       band = apply(boot, 2, quantile, probs = c(0.05, 0.95)), p_trend = 2 * pnorm(-abs(z)))
}
record <- function(years, B) {
  list(flow = rgamma(years * 12, 2, 0.1), year = rep(1990 + seq_len(years), each = 12), B = B)
}
inputs <- function() list(record(15, 30), record(2, 3))
large_input <- function() record(40, 5000)
