# The payoff of a call option on each path.
kernel <- function(price, strike) {
  declare(type(price = double(NA), strike = double(1)))
  if (length(price) < 2) return(0)
  payoff <- max(price - strike, 0)
  payoff[1] - payoff[2] # bug: subscript-out-of-range
}
corrected <- function(price, strike) {
  declare(type(price = double(NA), strike = double(1)))
  if (length(price) < 2) return(0)
  payoff <- pmax(price - strike, 0)
  payoff[1] - payoff[2]
}
