# The last position at or below a key.
kernel <- function(x, key) {
  declare(type(x = double(NA), key = double(1)))
  low <- 1L
  high <- length(x)
  while (low < high) { # bug: endless-loop
    middle <- (low + high) %/% 2L
    if (x[middle] <= key) low <- middle else high <- middle - 1L
  }
  low
}
corrected <- function(x, key) {
  declare(type(x = double(NA), key = double(1)))
  low <- 1L
  high <- length(x)
  while (low < high) {
    middle <- (low + high + 1L) %/% 2L
    if (x[middle] <= key) low <- middle else high <- middle - 1L
  }
  low
}
