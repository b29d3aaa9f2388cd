# Margins, transposes, diagonals and binds, with and without dimnames.
kernel <- function(m, v) {
  declare(type(m = double(NA, NA)), type(v = double(NA)))
  grown <- NULL
  for (i in 1:2) grown <- rbind(grown, v * i)
  marked <- m
  diag(marked) <- 0L
  list(rowSums(m), colMeans(m, na.rm = TRUE), colSums(m > 0), t(m), t(v), diag(m), diag(v, 2),
       sweep(m, 1, v, "/"), outer(v, 1:2), outer(v, v, pmax), cbind(v, m, one = 1L),
       rbind(t(m), v), grown, marked, upper.tri(m), row(m) - col(m), max.col(m, "first"),
       which(m > 0, arr.ind = TRUE), aperm(array(v, c(2, 3, 2)), c(3, 1, 2)), dim(m), unname(m))
}
inputs <- function() list(
  list(m = matrix(rnorm(12), 3), v = rnorm(3)),
  list(m = matrix(c(1, NA, 3, 4), 2, dimnames = list(c("a", "b"), c("a", "b"))), v = c(p = 0, q = -1)),
  list(m = matrix(1:6 / 2, 3), v = c(1, 2)),
  list(m = matrix(0, 1, 0), v = 1)
)
