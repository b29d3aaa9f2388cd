# Hull of points by the monotone chain.
kernel <- function(x, y) {
  turn <- function(o, a, b) (x[a] - x[o]) * (y[b] - y[o]) - (y[a] - y[o]) * (x[b] - x[o])
  half <- function(ids) {
    h <- integer()
    for (p in ids) {
      while (length(h) >= 2 && turn(h[length(h) - 1], h[length(h)], p) <= 0) h <- head(h, -1)
      h <- c(h, p)
    }
    head(h, -1)
  }
  ids <- order(x, y)
  c(half(ids), half(rev(ids)))
}
inputs <- function() list(list(rnorm(40), rnorm(40)))
