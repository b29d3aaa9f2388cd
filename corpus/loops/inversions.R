# Number of pairs that are out of order.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  count <- 0L
  for (i in 1:(n - 1)) {
    for (j in (i + 1):n) if (x[i] > x[j]) count <- count + 1L
  }
  count
}
inputs <- function() lapply(c(small = 60, large = 2500), function(n) list(x = rnorm(n)))
