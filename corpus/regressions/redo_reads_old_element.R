# Only the way out of the loop needs the old element, which a redone trip must still find.
kernel <- function(x, y) {
  declare(type(x = double(n)), type(y = double(n)))
  for (i in seq_along(x)) {
    old <- y[i]
    y[i] <- x[i] * 2
    if (x[i] > 5) return(c(old, y))
  }
  y
}
inputs <- function() list(list(x = c(1, 2, 7, 3), y = c(10, 20, 30, 40)))
