# Price of an American call or put on a recombining binomial tree.
kernel <- function(spot, strike, rate, vol, maturity, steps, is_call = FALSE) {
  declare(type(spot = double(1)), type(strike = double(1)), type(rate = double(1)),
          type(vol = double(1)), type(maturity = double(1)), type(steps = integer(1)),
          type(is_call = logical(1)))
  dt <- maturity / steps
  u <- exp(vol * sqrt(dt))
  p <- (exp(rate * dt) - 1 / u) / (u - 1 / u)
  side <- if (is_call) 1 else -1
  price <- spot * u^seq(-steps, steps, by = 2)
  value <- pmax(side * (price - strike), 0)
  for (i in steps:1) {
    price <- price[-1] / u
    hold <- exp(-rate * dt) * (p * value[-1] + (1 - p) * value[-length(value)])
    value <- pmax(hold, side * (price - strike))
  }
  value
}
inputs <- function() list(
  list(spot = 100, strike = 105, rate = 0.03, vol = 0.25, maturity = 1, steps = 300L, is_call = FALSE),
  list(spot = 50, strike = 45, rate = 0.01, vol = 0.4, maturity = 0.5, steps = 101L, is_call = TRUE),
  list(spot = 100, strike = 100, rate = 0.05, vol = 0.2, maturity = 1, steps = 1L),
  list(spot = 100, strike = 100, rate = 0.05, vol = NA_real_, maturity = 1, steps = 10L),
  list(spot = 100, strike = 110, rate = 0.05, vol = 0, maturity = 1, steps = 10L)
)
large_input <- function() {
  list(spot = 100, strike = 105, rate = 0.03, vol = 0.25, maturity = 1, steps = 5000L)
}
