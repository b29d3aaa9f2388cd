# The largest rise.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n == 0) return(0)
  best <- 0
  for (i in 2:n) best <- max(best, x[i] - x[i - 1]) # bug: backwards-range
  best
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 2) return(0)
  best <- 0
  for (i in 2:n) best <- max(best, x[i] - x[i - 1])
  best
}
