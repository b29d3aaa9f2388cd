# The first column of an edit-distance table.
kernel <- function(a, b) {
  declare(type(a = integer(NA), b = integer(NA)))
  cost <- matrix(0L, length(a), length(b) + 1L)
  for (i in seq_along(a)) {
    cost[i + 1L, 1L] <- i # bug: subscript-out-of-range
  }
  cost
}
corrected <- function(a, b) {
  declare(type(a = integer(NA), b = integer(NA)))
  cost <- matrix(0L, length(a) + 1L, length(b) + 1L)
  for (i in seq_along(a)) {
    cost[i + 1L, 1L] <- i
  }
  cost
}
