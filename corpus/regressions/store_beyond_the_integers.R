# A position beyond any length must not be taken for the largest integer.
kernel <- function(x, at, value) {
  declare(type(x = double(NA)), type(at = double(NA)), type(value = double(NA)))
  x[at] <- value
  x
}
inputs <- function() list(list(1, 2, 3), list(1, 1e19, 3), list(1, 1e19, double()))
