# On an axis, a position past the end is reported before mixed signs, and a double beyond the
# integers becomes NA with a warning.
kernel <- function(m, rows, column) {
  declare(type(m = double(NA, NA)), type(rows = double(NA)), type(column = double(1)))
  list(m[rows, column], m[1, -column])
}
inputs <- function() {
  m <- matrix(c(1, 2, 3, 4), 2)
  c(
    lapply(list(1, c(3, -1), c(2, -1), Inf, 1e10, -1e10), function(rows) list(m, rows, 1)),
    lapply(c(Inf, 1e10, -1e10), function(column) list(m, 1, column))
  )
}
