# Black-Scholes implied volatilities by Newton's method, with bisection as a safety net.
bs_call <- function(S, K, r, tau, vol) {
  d1 <- (log(S / K) + (r + vol^2 / 2) * tau) / (vol * sqrt(tau))
  list(price = S * pnorm(d1) - K * exp(-r * tau) * pnorm(d1 - vol * sqrt(tau)),
       vega = S * dnorm(d1) * sqrt(tau))
}
kernel <- function(price, strike, spot, rate, tau) {
  mapply(function(target, K) {
    if (is.na(target) || target <= max(spot - K * exp(-rate * tau), 0)) return(NA_real_)
    bounds <- c(1e-4, 5)
    vol <- 0.3
    repeat {
      fit <- bs_call(spot, K, rate, tau, vol)
      gap <- fit$price - target
      if (abs(gap) < 1e-10 || diff(bounds) < 1e-12) break
      bounds[if (gap > 0) 2 else 1] <- vol
      vol <- vol - gap / fit$vega
      if (!is.finite(vol) || vol <= bounds[1] || vol >= bounds[2]) vol <- mean(bounds)
    }
    signif(vol, 6)
  }, price, strike)
}
quotes <- function(n) {
  strike <- runif(n, 70, 140)
  list(price = bs_call(100, strike, 0.02, 0.5, runif(n, 0.15, 0.6))$price, strike = strike,
       spot = 100, rate = 0.02, tau = 0.5)
}
inputs <- function() {
  list(quotes(12), list(price = c(a = NA, b = 1, c = 9), strike = 95, spot = 100, rate = 0, tau = 1))
}
large_input <- function() quotes(10000)
