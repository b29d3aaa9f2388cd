# Greatest value of each trailing window.
kernel <- function(x, k) {
  declare(type(x = double(NA)), type(k = integer(1)))
  out <- double(length(x))
  for (i in seq_along(x)) {
    lo <- max(1L, i - k + 1L)
    m <- x[lo]
    for (j in lo:i) if (x[j] > m) m <- x[j]
    out[i] <- m
  }
  out
}
inputs <- function() lapply(c(small = 300, large = 1e5), function(n) list(x = rnorm(n), k = 30L))
