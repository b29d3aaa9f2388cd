# The second of two statistics.
kernel <- function(x) {
  declare(type(x = double(NA)))
  ends <- c(min(x), max(x))
  ends[[3]] # bug: subscript-out-of-range
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  ends <- c(min(x), max(x))
  ends[[2]]
}
