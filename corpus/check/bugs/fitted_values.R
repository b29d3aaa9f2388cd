# A gradient of least squares.
kernel <- function(x, residual) {
  declare(type(x = double(n, p), residual = double(n)))
  x %*% residual # bug: non-conformable
}
corrected <- function(x, residual) {
  declare(type(x = double(n, p), residual = double(n)))
  crossprod(x, residual)
}
