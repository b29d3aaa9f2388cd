# The number of steps of two.
kernel <- function(n) {
  declare(type(n = double(1)))
  at <- 0
  while (at != n) at <- at + 2 # bug: endless-loop
  at / 2
}
corrected <- function(n) {
  declare(type(n = double(1)))
  at <- 0
  while (at < n) at <- at + 2
  at / 2
}
