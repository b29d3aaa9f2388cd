# A running total.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) {
    x[i] <- x[i] + x[i - 1] # bug: subscript-zero
  }
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)[-1]) {
    x[i] <- x[i] + x[i - 1]
  }
  x
}
