# A countdown.
kernel <- function(n) {
  declare(type(n = double(1)))
  total <- 0
  while (n > 0) { # bug: endless-loop
    total <- total + n
    n <- n + 1
  }
  total
}
corrected <- function(n) {
  declare(type(n = double(1)))
  total <- 0
  while (n > 0) {
    total <- total + n
    n <- n - 1
  }
  total
}
