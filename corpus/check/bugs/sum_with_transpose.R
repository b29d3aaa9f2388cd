# A matrix plus another's transpose.
kernel <- function(a, b) {
  declare(type(a = double(n, k), b = double(k, n)))
  a + b # bug: non-conformable
}
corrected <- function(a, b) {
  declare(type(a = double(n, k), b = double(k, n)))
  a + t(b)
}
