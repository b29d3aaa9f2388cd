# An S4 generic, as kronecker() is once methods is attached, rewords an error in its argument.
kernel <- function(x1, x5) {
  kronecker(crossprod(x5, x1), x1)
}
inputs <- function() list(
  list(x1 = diag(2), x5 = c(1, 1)),
  list(x1 = structure(1, dim = c(1L, 1L)), x5 = c(1, 1))
)
