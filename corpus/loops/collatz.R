# Steps to reach one, for each start.
kernel <- function(n) {
  declare(type(n = integer(1)))
  steps <- integer(n)
  for (start in seq_len(n)) {
    v <- start
    k <- 0L
    while (v != 1L) {
      if (v %% 2L == 0L) v <- v %/% 2L else v <- 3L * v + 1L
      k <- k + 1L
    }
    steps[start] <- k
  }
  steps
}
inputs <- function() list(small = list(n = 200L), large = list(n = 30000L))
