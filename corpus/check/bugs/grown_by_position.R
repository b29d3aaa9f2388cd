# Square roots.
kernel <- function(n) {
  declare(type(n = integer(1)))
  out <- numeric(0)
  for (i in seq_len(n)) out[i] <- sqrt(i) # bug: growth-in-loop
  out
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  out <- numeric(n)
  for (i in seq_len(n)) out[i] <- sqrt(i)
  out
}
