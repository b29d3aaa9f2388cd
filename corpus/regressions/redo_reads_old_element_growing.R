# As redo_reads_old_element.R, where the vector may grow.
kernel <- function(x, y, at) {
  declare(type(x = double(n)), type(y = double(n)), type(at = integer(NA)))
  for (i in at) {
    old <- y[i]
    y[i] <- x[i] * 2
    if (x[i] > 5) return(c(old, y))
  }
  y
}
inputs <- function() list(list(x = c(1, 2, 7, 3), y = c(10, 20, 30, 40), at = 1:4))
