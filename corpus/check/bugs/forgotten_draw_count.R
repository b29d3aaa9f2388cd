# The number of heads in n tosses.
kernel <- function(n) {
  declare(type(n = integer(1)))
  heads <- 0
  tosses <- 0L
  while (tosses < n) { # bug: endless-loop
    if (runif(1) < 0.5) heads <- heads + 1
  }
  heads
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  heads <- 0
  tosses <- 0L
  while (tosses < n) {
    if (runif(1) < 0.5) heads <- heads + 1
    tosses <- tosses + 1L
  }
  heads
}
