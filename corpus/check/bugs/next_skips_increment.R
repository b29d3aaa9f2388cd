# The sum of the elements that are not negative.
kernel <- function(x) {
  declare(type(x = double(NA)))
  i <- 1L
  total <- 0
  while (i <= length(x)) { # bug: endless-loop
    if (x[i] < 0) {
      next
    }
    total <- total + x[i]
    i <- i + 1L
  }
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  i <- 1L
  total <- 0
  while (i <= length(x)) {
    if (x[i] < 0) {
      i <- i + 1L
      next
    }
    total <- total + x[i]
    i <- i + 1L
  }
  total
}
