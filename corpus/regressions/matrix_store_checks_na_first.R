# A missing subscript is reported before a replacement of the wrong length.
kernel <- function(dm1, iv2) {
  dm1[, iv2[1L]] <- dm1
}
inputs <- function() list(
  list(dm1 = structure(c(1, 1), dim = c(1L, 2L)), iv2 = integer(0))
)
found <- list(
  engine = "tinycc-checked",
  signature = "tinycc-checked: error: lost NAs are not allowed in subscripted assignments",
  r_version = "4.2.2",
  seed = 703217L
)
