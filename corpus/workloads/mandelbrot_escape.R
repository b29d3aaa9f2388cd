# Escape iteration count of the Mandelbrot map over a rectangular grid.
kernel <- function(re, im, max_iter = 50L) {
  declare(type(re = double(NA)), type(im = double(NA)), type(max_iter = integer(1)))
  counts <- matrix(0L, length(re), length(im))
  for (i in seq_along(re)) {
    for (j in seq_along(im)) {
      x <- 0
      y <- 0
      iter <- 0L
      while (x^2 + y^2 <= 4 && iter < max_iter) {
        tmp <- x^2 - y^2 + re[i]
        y <- 2 * x * y + im[j]
        x <- tmp
        iter <- iter + 1L
      }
      counts[i, j] <- iter
    }
  }
  counts
}
inputs <- function() list(
  list(re = seq(-2, 0.6, length.out = 30), im = seq(-1.2, 1.2, length.out = 25), max_iter = 50L),
  list(re = seq(-0.76, -0.73, length.out = 8), im = seq(0.09, 0.12, length.out = 8), max_iter = 200L),
  list(re = 0, im = 0),
  list(re = numeric(0), im = c(0, 1), max_iter = 10L)
)
large_input <- function() {
  re <- seq(-2, 0.6, length.out = 300)
  list(re = re, im = seq(-1.2, 1.2, length.out = 250), max_iter = 100L)
}
