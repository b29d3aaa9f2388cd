# A vector reversed.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  out <- numeric(n)
  for (i in seq_len(n)) {
    out[i] <- x[n - i] # bug: subscript-zero
  }
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  out <- numeric(n)
  for (i in seq_len(n)) {
    out[i] <- x[n - i + 1]
  }
  out
}
