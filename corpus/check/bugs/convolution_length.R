# A full convolution.
kernel <- function(a, b) {
  declare(type(a = double(NA), b = double(NA)))
  out <- numeric(length(a) + length(b))
  for (i in seq_along(a)) {
    for (j in seq_along(b)) {
      out[i + j] <- out[i + j + 1] + a[i] * b[j] # bug: subscript-out-of-range
    }
  }
  out[-1]
}
corrected <- function(a, b) {
  declare(type(a = double(NA), b = double(NA)))
  out <- numeric(length(a) + length(b))
  for (i in seq_along(a)) {
    for (j in seq_along(b)) {
      out[i + j] <- out[i + j] + a[i] * b[j]
    }
  }
  out[-1]
}
