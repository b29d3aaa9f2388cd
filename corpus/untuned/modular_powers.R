# Powers modulo a small prime, by repeated squaring.
kernel <- function(base, exponent) {
  declare(type(base = integer(n)), type(exponent = integer(n)))
  out <- integer(length(base))
  for (i in seq_along(base)) {
    result <- 1L
    b <- base[i] %% 10007L
    e <- exponent[i]
    while (e > 0L) {
      if (e %% 2L == 1L) result <- (result * b) %% 10007L
      b <- (b * b) %% 10007L
      e <- e %/% 2L
    }
    out[i] <- result
  }
  out
}
inputs <- function() lapply(c(small = 100, large = 5e4), function(n) list(base = sample.int(1e6, n, TRUE), exponent = sample.int(1e6, n, TRUE)))
