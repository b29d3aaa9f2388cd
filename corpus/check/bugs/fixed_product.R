# Two linear maps in turn.
kernel <- function(a, b) {
  declare(type(a = double(2, 3), b = double(4, 2)))
  a %*% b # bug: non-conformable
}
corrected <- function(a, b) {
  declare(type(a = double(2, 3), b = double(4, 2)))
  b %*% a
}
