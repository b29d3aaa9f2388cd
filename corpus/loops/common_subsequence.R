# Length of the longest common subsequence, keeping two rows.
kernel <- function(a, b) {
  declare(type(a = integer(NA)), type(b = integer(NA)))
  above <- integer(length(b) + 1L)
  row <- integer(length(b) + 1L)
  for (i in seq_along(a)) {
    for (j in seq_along(b)) {
      if (a[i] == b[j]) row[j + 1L] <- above[j] + 1L else row[j + 1L] <- max(above[j + 1L], row[j])
    }
    above <- row
  }
  above[length(b) + 1L]
}
inputs <- function() {
  lapply(c(small = 50, large = 1200), function(n) list(a = sample.int(4, n, TRUE), b = sample.int(4, n, TRUE)))
}
