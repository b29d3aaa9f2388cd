# The number of pairs.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  n * (n - 1L) / 2 # bug: integer-overflow
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- as.double(length(x))
  n * (n - 1L) / 2
}
