# Deepest peak-to-trough loss of a return series, with where it started, bottomed and recovered.
kernel <- function(returns) {
  declare(type(returns = double(NA)))
  returns[is.na(returns)] <- 0
  wealth <- cumprod(1 + returns)
  drawdown <- wealth / cummax(wealth) - 1
  if (all(drawdown == 0)) {
    return(list(depth = 0, peak = NA_integer_, trough = NA_integer_, recovery = NA_integer_))
  }
  trough <- which.min(drawdown)
  peak <- which.max(wealth[1:trough])
  healed <- which(wealth >= wealth[peak] & seq_along(wealth) > trough)
  list(depth = min(drawdown), peak = peak, trough = trough, recovery = healed[1])
}
inputs <- function() list(
  list(returns = rnorm(1500, 0.0005, 0.01)),
  list(returns = c(jan = 0.02, feb = -0.05, mar = -0.01, apr = 0.09)),
  list(returns = c(0.01, NA, -0.3, 0.02)),
  list(returns = c(0.01, 0.02)),
  list(returns = numeric(0))
)
large_input <- function() {
  list(returns = rnorm(4e6, 0, 0.001))
}
