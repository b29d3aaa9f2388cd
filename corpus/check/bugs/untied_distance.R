# A Euclidean distance.
kernel <- function(a, b) {
  declare(type(a = double(NA), b = double(NA)))
  sqrt(sum((a - b)^2)) # bug: recycling
}
corrected <- function(a, b) {
  declare(type(a = double(n), b = double(n)))
  sqrt(sum((a - b)^2))
}
