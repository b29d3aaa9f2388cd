# An element that is stored only when its row exists was written back anyway, over the next column.
kernel <- function(x, z) {
  declare(type(x = double(NA, 2)), type(z = double(NA)))
  m <- x + 1
  i <- length(z) + 1L
  for (v in z) {
    m[1L, 2L] <- m[1L, 2L] + v
    if (i <= nrow(m)) m[i, 1L] <- m[i, 1L] + v
  }
  m
}
inputs <- function() list(list(x = matrix(0, 3L, 2L), z = c(1, 2, 3)))
