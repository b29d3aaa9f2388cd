# Subscripts that exclude, repeat, miss or point outside, as vectors and as a matrix of cells.
kernel <- function(x, index, cells) {
  declare(type(x = double(NA, NA)), type(index = double(NA)), type(cells = integer(NA, 2)))
  list(x[index], x[cells], x[-abs(index)])
}
inputs <- function() {
  x <- matrix(rnorm(6), 2)
  list(
    list(x = x, index = c(2, 6, 2.9), cells = cbind(1:2, 3:2)),
    list(x = x, index = c(0, -0.5, 9, 1e10), cells = cbind(c(0L, NA, 1L), c(7L, 7L, 0L))),
    list(x = x, index = c(-1, 0, -8), cells = cbind(1L, 1L)),
    list(x = x, index = c(-1, 2), cells = cbind(1L, 1L)),
    list(x = x, index = c(NA, 2), cells = cbind(1L, 1L)),
    list(x = x, index = 1, cells = cbind(3L, 1L)),
    list(x = x, index = numeric(0), cells = cbind(1L, -1L))
  )
}
