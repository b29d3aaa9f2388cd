# Updates that read ahead or behind at a distance known only at run time, forwards and backwards.
kernel <- function(x, lag) {
  declare(type(x = integer(NA)), type(lag = integer(1)))
  y <- x
  n <- length(x)
  for (i in 41:(n - 40)) x[i] <- x[i] %/% 2L + x[i + lag]
  for (i in (n - 40):41) if (y[i + lag] > y[i]) y[i] <- y[i + lag] - 1L
  c(x, y)
}
inputs <- function() {
  x <- sample.int(1000L, 237, TRUE)
  c(lapply(c(3L, 0L, 1L, -1L, -7L, 8L, -15L, -16L, 16L, -17L, -33L, 40L, 41L), function(lag) list(x, lag)),
    list(list(replace(x, 100, NA), 20L), list(replace(x, 90:130, 2147483647L), -20L)))
}
