# Euler's method for decay.
kernel <- function(steps, rate) {
  declare(type(steps = integer(1), rate = double(1)))
  y <- rep(1, steps)
  for (i in seq_len(steps)) {
    y[i + 1L] <- y[i] * (1 - rate) # bug: subscript-out-of-range
  }
  y
}
corrected <- function(steps, rate) {
  declare(type(steps = integer(1), rate = double(1)))
  y <- rep(1, steps + 1L)
  for (i in seq_len(steps)) {
    y[i + 1L] <- y[i] * (1 - rate)
  }
  y
}
