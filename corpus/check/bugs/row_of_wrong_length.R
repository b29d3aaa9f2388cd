# A matrix with a first row.
kernel <- function(a) {
  declare(type(a = double(1)))
  m <- matrix(0, 2, 3)
  m[1, ] <- c(a, a) # bug: length-mismatch
  m
}
corrected <- function(a) {
  declare(type(a = double(1)))
  m <- matrix(0, 2, 3)
  m[1, ] <- c(a, a, a)
  m
}
