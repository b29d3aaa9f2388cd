# The number of divisors.
kernel <- function(n) {
  declare(type(n = integer(1)))
  count <- 0L
  for (d in seq_len(n)) {
    count <- count + (n %% (d - 1L) == 0L) # bug: integer-division-by-zero
  }
  count
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  count <- 0L
  for (d in seq_len(n)) {
    count <- count + (n %% d == 0L)
  }
  count
}
