# The sum of a square matrix.
kernel <- function(m) {
  declare(type(m = double(n, n)))
  total <- 0
  for (i in seq_len(nrow(m))) {
    for (i in seq_len(ncol(m))) total <- total + m[i, j] # bug: use-before-assignment
  }
  total
}
corrected <- function(m) {
  declare(type(m = double(n, n)))
  total <- 0
  for (i in seq_len(nrow(m))) {
    for (j in seq_len(ncol(m))) total <- total + m[i, j]
  }
  total
}
