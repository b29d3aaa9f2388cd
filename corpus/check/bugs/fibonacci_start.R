# Fibonacci numbers.
kernel <- function(n) {
  declare(type(n = integer(1)))
  stopifnot(n >= 2L)
  f <- rep(1, n)
  for (i in 3:n) f[i] <- f[i - 1] + f[i - 2] # bug: backwards-range
  f
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  stopifnot(n >= 2L)
  f <- rep(1, n)
  for (i in seq_len(n - 2L) + 2L) f[i] <- f[i - 1] + f[i - 2]
  f
}
