# Differences between neighbours.
kernel <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) {
    out[i] <- x[i + 1] - x[i] # bug: subscript-out-of-range
  }
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_len(max(length(x) - 1L, 0L))) {
    out[i] <- x[i + 1] - x[i]
  }
  out
}
