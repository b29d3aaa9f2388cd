# How many values of each row are beyond a limit.
kernel <- function(x, limit) {
  declare(type(x = double(n, p)), type(limit = double(1)))
  count <- integer(nrow(x))
  for (i in seq_len(nrow(x))) {
    for (j in seq_len(ncol(x))) if (abs(x[i, j]) > limit) count[i] <- count[i] + 1L
  }
  count
}
inputs <- function() list(small = list(x = matrix(rnorm(1000), 100), limit = 1), large = list(x = matrix(rnorm(1e6), 5000), limit = 1))
