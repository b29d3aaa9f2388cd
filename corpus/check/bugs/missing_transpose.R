# A Gram matrix.
kernel <- function(x) {
  declare(type(x = double(n, p)))
  x %*% x # bug: non-conformable
}
corrected <- function(x) {
  declare(type(x = double(n, p)))
  t(x) %*% x
}
