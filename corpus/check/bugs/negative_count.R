# Padding to a width one less than the length.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  numeric(n - 2L) # bug: invalid-argument
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  numeric(max(n - 2L, 0L))
}
