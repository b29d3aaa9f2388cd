# Returns from prices, with no declaration.
kernel <- function(prices) {
  out <- numeric(length(prices))
  for (i in seq_along(prices)) {
    out[i] <- prices[i] / prices[i - 1] # bug: subscript-zero
  }
  out
}
corrected <- function(prices) {
  out <- numeric(length(prices))
  for (i in seq_along(prices)[-1]) {
    out[i] <- prices[i] / prices[i - 1]
  }
  out
}
