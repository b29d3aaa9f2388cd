# The first element that is not positive.
kernel <- function(x) {
  declare(type(x = double(NA)))
  i <- 1L
  while (x[i] > 0) i <- i + 1L # bug: subscript-out-of-range
  i
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  i <- 1L
  while (i <= length(x) && x[i] > 0) i <- i + 1L
  i
}
