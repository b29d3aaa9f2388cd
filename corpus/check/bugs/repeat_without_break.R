# A square root by Newton's method.
kernel <- function(a) {
  declare(type(a = double(1)))
  x <- a
  repeat { # bug: endless-loop
    x <- (x + a / x) / 2
  }
  x
}
corrected <- function(a) {
  declare(type(a = double(1)))
  x <- a
  repeat {
    x <- (x + a / x) / 2
    if (abs(x * x - a) < 1e-9) break
  }
  x
}
