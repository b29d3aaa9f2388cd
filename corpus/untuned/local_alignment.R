# Best local alignment score of two integer-coded sequences.
kernel <- function(a, b, gap) {
  declare(type(a = integer(NA)), type(b = integer(NA)), type(gap = double(1)))
  h <- matrix(0, length(a) + 1L, length(b) + 1L)
  for (i in seq_along(a)) {
    for (j in seq_along(b)) {
      score <- -1
      if (a[i] == b[j]) score <- 2
      h[i + 1L, j + 1L] <- max(0, h[i, j] + score, h[i, j + 1L] - gap, h[i + 1L, j] - gap)
    }
  }
  max(h)
}
inputs <- function() {
  lapply(c(small = 40, large = 900), function(n) {
    list(a = sample.int(4, n, TRUE), b = sample.int(4, n, TRUE), gap = 1.5)
  })
}
