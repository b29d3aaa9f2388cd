# Insertion sort.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)[-1]) {
    key <- x[i]
    j <- i - 1L
    while (x[j] > key) { # bug: subscript-zero
      x[j + 1L] <- x[j]
      j <- j - 1L
    }
    x[j + 1L] <- key
  }
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)[-1]) {
    key <- x[i]
    j <- i - 1L
    while (j >= 1L && x[j] > key) {
      x[j + 1L] <- x[j]
      j <- j - 1L
    }
    x[j + 1L] <- key
  }
  x
}
