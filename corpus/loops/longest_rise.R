# Length of the longest increasing subsequence.
kernel <- function(x) {
  declare(type(x = double(NA)))
  len <- integer(length(x))
  for (i in seq_along(x)) {
    len[i] <- 1L
    for (j in seq_len(i - 1L)) {
      if (x[j] < x[i] && len[j] + 1L > len[i]) len[i] <- len[j] + 1L
    }
  }
  max(len)
}
inputs <- function() lapply(c(small = 60, large = 2000), function(n) list(x = runif(n)))
