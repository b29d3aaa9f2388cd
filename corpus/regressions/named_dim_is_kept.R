# Attributes of dim and of names survive, and so does R's way with a matrix that has names.
kernel <- function(x) {
  x[1] <- 0
  list(x + 1, dim(x), names(x), is.finite(x))
}
inputs <- function() list(
  list(x = matrix(c(1, 2), 2)),
  list(x = array(c(1, 2), c(row = 2L, column = 1L))),
  list(x = structure(c(1, 2), names = c(first = "a", second = "b"))),
  list(x = structure(matrix(c(1, 2), 2), names = c("a", "b")))
)
