# Price of an American put on a binomial tree.
kernel <- function(spot, strike, steps) {
  declare(type(spot = double(1)), type(strike = double(1)), type(steps = integer(1)))
  up <- 1 + 0.2 / sqrt(as.double(steps))
  price <- double(steps + 1L)
  price[1] <- spot
  for (i in 1:steps) price[1] <- price[1] / up
  for (i in 1:steps) price[i + 1] <- price[i] * up * up
  value <- double(steps + 1L)
  for (i in 1:(steps + 1L)) value[i] <- max(strike - price[i], 0)
  for (t in steps:1) {
    for (i in 1:t) {
      price[i] <- price[i] * up
      value[i] <- max(0.4999 * (value[i] + value[i + 1]), strike - price[i])
    }
  }
  value[1]
}
inputs <- function() lapply(c(small = 50L, large = 2500L), function(n) list(spot = 100, strike = 105, steps = n))
