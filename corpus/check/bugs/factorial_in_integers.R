# A factorial.
kernel <- function(n) {
  declare(type(n = integer(1)))
  product <- 1L
  for (i in seq_len(n)) product <- product * i # bug: integer-overflow
  product
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  product <- 1
  for (i in seq_len(n)) product <- product * i
  product
}
