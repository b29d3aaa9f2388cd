# Length of the longest palindromic subsequence.
kernel <- function(s) {
  declare(type(s = integer(NA)))
  n <- length(s)
  best <- matrix(0L, n, n)
  for (j in 1:n) {
    best[j, j] <- 1L
    if (j > 1L) {
      for (i in (j - 1L):1L) {
        if (s[i] == s[j]) {
          best[i, j] <- best[i + 1L, j - 1L] + 2L
        } else {
          best[i, j] <- max(best[i + 1L, j], best[i, j - 1L])
        }
      }
    }
  }
  best[1L, n]
}
inputs <- function() lapply(c(small = 50, large = 1200), function(n) list(s = sample.int(4, n, TRUE)))
