# A harmonic number.
kernel <- function(n) {
  declare(type(n = integer(1)))
  total <- 0
  for (i in 1:n) total <- total + 1 / i # bug: backwards-range
  total
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  total <- 0
  for (i in seq_len(n)) total <- total + 1 / i
  total
}
