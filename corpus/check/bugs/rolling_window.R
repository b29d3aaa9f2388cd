# Rolling means.
kernel <- function(x, k) {
  declare(type(x = double(NA), k = integer(1)))
  n <- length(x)
  stopifnot(k >= 1L, k <= n)
  out <- numeric(n)
  for (i in seq_len(n - k + 2L)) {
    out[i] <- mean(x[i:(i + k - 1L)]) # bug: subscript-out-of-range
  }
  out
}
corrected <- function(x, k) {
  declare(type(x = double(NA), k = integer(1)))
  n <- length(x)
  stopifnot(k >= 1L, k <= n)
  out <- numeric(n)
  for (i in seq_len(n - k + 1L)) {
    out[i] <- mean(x[i:(i + k - 1L)])
  }
  out
}
