# Halving until nothing changes.
kernel <- function(x) {
  declare(type(x = double(1)))
  change <- NA_real_
  while (change > 1e-8) { # bug: na-condition
    change <- abs(x) / 2
    x <- x / 2
  }
  x
}
corrected <- function(x) {
  declare(type(x = double(1)))
  change <- Inf
  while (change > 1e-8) {
    change <- abs(x) / 2
    x <- x / 2
  }
  x
}
