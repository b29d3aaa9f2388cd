# How many chunks fit.
kernel <- function(total, size) {
  declare(type(total = integer(1), size = integer(1)))
  total %/% size # bug: integer-division-by-zero
}
corrected <- function(total, size) {
  declare(type(total = integer(1), size = integer(1)))
  stopifnot(size > 0L)
  total %/% size
}
