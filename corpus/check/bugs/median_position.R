# The middle of a sorted vector.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n == 0) return(NA_real_)
  x[n + 1 / 2 + 1] # bug: subscript-out-of-range
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n == 0) return(NA_real_)
  x[(n + 1) %/% 2]
}
