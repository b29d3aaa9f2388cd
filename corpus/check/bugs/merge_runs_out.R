# Merges two sorted vectors.
kernel <- function(a, b) {
  declare(type(a = double(NA), b = double(NA)))
  out <- numeric(length(a) + length(b))
  i <- 1
  j <- 1
  for (k in seq_along(out)) {
    if (a[i] <= b[j]) { # bug: subscript-out-of-range
      out[k] <- a[i]
      i <- i + 1
    } else {
      out[k] <- b[j]
      j <- j + 1
    }
  }
  out
}
corrected <- function(a, b) {
  declare(type(a = double(NA), b = double(NA)))
  out <- numeric(length(a) + length(b))
  i <- 1
  j <- 1
  for (k in seq_along(out)) {
    if (j > length(b) || (i <= length(a) && a[i] <= b[j])) {
      out[k] <- a[i]
      i <- i + 1
    } else {
      out[k] <- b[j]
      j <- j + 1
    }
  }
  out
}
