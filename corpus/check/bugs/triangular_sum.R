# The sum of the first n numbers.
kernel <- function(n) {
  declare(type(n = integer(1)))
  total <- 0L
  for (i in seq_len(n)) total <- total + i # bug: integer-overflow
  total
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  total <- 0
  for (i in seq_len(n)) total <- total + i
  total
}
