# One pass of bubble sort.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) {
    if (x[i] > x[i + 1L]) { # bug: subscript-out-of-range
      x[c(i, i + 1L)] <- x[c(i + 1L, i)]
    }
  }
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_len(max(0L, length(x) - 1L))) {
    if (x[i] > x[i + 1L]) {
      x[c(i, i + 1L)] <- x[c(i + 1L, i)]
    }
  }
  x
}
