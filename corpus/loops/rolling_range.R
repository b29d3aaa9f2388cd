# Spread of each window.
kernel <- function(x, k) {
  declare(type(x = double(NA)), type(k = integer(1)))
  out <- double(length(x) - k + 1L)
  for (i in seq_along(out)) {
    window <- x[i:(i + k - 1L)]
    out[i] <- max(window) - min(window)
  }
  out
}
inputs <- function() list(small = list(x = rnorm(300), k = 10L), large = list(x = rnorm(1e5), k = 50L))
