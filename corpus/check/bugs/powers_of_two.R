# A power of two, by doubling.
kernel <- function(k) {
  declare(type(k = integer(1)))
  power <- 1L
  for (i in seq_len(k)) power <- power + power # bug: integer-overflow
  power
}
corrected <- function(k) {
  declare(type(k = integer(1)))
  power <- 1
  for (i in seq_len(k)) power <- power + power
  power
}
