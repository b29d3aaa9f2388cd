# R stores nothing in an empty matrix without checking the subscripts.
kernel <- function(iv4, im6) {
  im6[, 1L] <- iv4
}
inputs <- function() list(
  list(iv4 = integer(0), im6 = structure(integer(0), dim = c(0L, 0L)))
)
found <- list(
  engine = "tinycc-checked",
  signature = "tinycc-checked: error: extra subscript out of bounds",
  r_version = "4.2.2",
  seed = 943155L
)
