# Counts of draws in ten bins.
kernel <- function(n) {
  declare(type(n = integer(1)))
  counts <- integer(10)
  for (i in seq_len(n)) {
    bin <- floor(runif(1) * 10)
    counts[bin] <- counts[bin] + 1L # bug: subscript-zero
  }
  counts
}
corrected <- function(n) {
  declare(type(n = integer(1)))
  counts <- integer(10)
  for (i in seq_len(n)) {
    bin <- floor(runif(1) * 10) + 1
    counts[bin] <- counts[bin] + 1L
  }
  counts
}
