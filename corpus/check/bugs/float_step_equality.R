# Steps from 0 to 1.
kernel <- function(y) {
  declare(type(y = double(1)))
  t <- 0
  while (t != 1) { # bug: endless-loop
    y <- y - 0.1 * y
    t <- t + 0.1
  }
  y
}
corrected <- function(y) {
  declare(type(y = double(1)))
  t <- 0
  while (t < 0.95) {
    y <- y - 0.1 * y
    t <- t + 0.1
  }
  y
}
