# The sign of a number.
kernel <- function(x) {
  declare(type(x = double(1)))
  if (x > 0) result <- 1
  if (x < 0) result <- -1
  result # bug: use-before-assignment
}
corrected <- function(x) {
  declare(type(x = double(1)))
  result <- 0
  if (x > 0) result <- 1
  if (x < 0) result <- -1
  result
}
