# The last element.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  x[n + 1] # bug: subscript-out-of-range
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  x[n]
}
