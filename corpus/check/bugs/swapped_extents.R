# Row sums of a matrix.
kernel <- function(m) {
  declare(type(m = double(NA, NA)))
  out <- numeric(nrow(m))
  for (i in seq_len(nrow(m))) {
    for (j in seq_len(ncol(m))) {
      out[i] <- out[i] + m[j, i] # bug: subscript-out-of-range
    }
  }
  out
}
corrected <- function(m) {
  declare(type(m = double(NA, NA)))
  out <- numeric(nrow(m))
  for (i in seq_len(nrow(m))) {
    for (j in seq_len(ncol(m))) {
      out[i] <- out[i] + m[i, j]
    }
  }
  out
}
