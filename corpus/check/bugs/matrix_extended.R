# A matrix with one more cell.
kernel <- function(m) {
  declare(type(m = double(2, 2)))
  m[5] <- 0 # bug: replay
  m
}
corrected <- function(m) {
  declare(type(m = double(2, 2)))
  m <- c(m, 0)
  m
}
