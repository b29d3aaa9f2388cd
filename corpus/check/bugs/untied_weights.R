# A weighted sum.
kernel <- function(x, w) {
  declare(type(x = double(NA), w = double(NA)))
  total <- 0
  for (i in seq_along(x)) {
    total <- total + x[i] * w[i] # bug: subscript-out-of-range
  }
  total
}
corrected <- function(x, w) {
  declare(type(x = double(n), w = double(n)))
  total <- 0
  for (i in seq_along(x)) {
    total <- total + x[i] * w[i]
  }
  total
}
