# Finds a key in a sorted vector.
kernel <- function(x, key) {
  declare(type(x = double(NA), key = double(1)))
  low <- 1
  high <- length(x)
  while (low <= high) { # bug: endless-loop
    middle <- (low + high) %/% 2
    if (x[middle] == key) return(middle)
    if (x[middle] < key) low <- middle else high <- middle - 1
  }
  0
}
corrected <- function(x, key) {
  declare(type(x = double(NA), key = double(1)))
  low <- 1
  high <- length(x)
  while (low <= high) {
    middle <- (low + high) %/% 2
    if (x[middle] == key) return(middle)
    if (x[middle] < key) low <- middle + 1 else high <- middle - 1
  }
  0
}
