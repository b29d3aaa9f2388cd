# Distances between all pairs.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  total <- 0
  for (i in seq_len(n)) {
    for (j in (i + 1):n) { # bug: backwards-range
      total <- total + abs(x[i] - x[j])
    }
  }
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  total <- 0
  for (i in seq_len(max(n - 1L, 0L))) {
    for (j in (i + 1):n) {
      total <- total + abs(x[i] - x[j])
    }
  }
  total
}
