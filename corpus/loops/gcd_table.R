# Greatest common divisor of each pair.
kernel <- function(a, b) {
  declare(type(a = integer(n)), type(b = integer(n)))
  out <- integer(length(a))
  for (i in seq_along(a)) {
    x <- a[i]
    y <- b[i]
    while (y != 0L) {
      rest <- x %% y
      x <- y
      y <- rest
    }
    out[i] <- x
  }
  out
}
inputs <- function() {
  lapply(c(small = 200, large = 1e5), function(n) list(a = sample.int(1e6, n), b = sample.int(1e6, n)))
}
