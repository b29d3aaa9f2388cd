# On an axis, a subscript past the end is reported before one of the wrong sign.
kernel <- function(dm2) {
  dm2[2:(nrow(dm2) - 1), 2]
}
inputs <- function() list(
  list(dm2 = structure(double(0), dim = c(0L, 0L)))
)
found <- list(
  engine = "tinycc",
  signature = "tinycc: error: lost subscript out of bounds",
  r_version = "4.2.2",
  seed = 12212L
)
