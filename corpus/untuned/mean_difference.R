# Each value's mean absolute difference from all the others.
kernel <- function(x) {
  declare(type(x = double(NA)))
  out <- double(length(x))
  for (i in seq_along(x)) {
    s <- 0
    for (j in seq_along(x)) if (j != i) s <- s + abs(x[i] - x[j])
    out[i] <- s / (length(x) - 1)
  }
  out
}
inputs <- function() lapply(c(small = 50, large = 2000), function(n) list(x = rexp(n)))
