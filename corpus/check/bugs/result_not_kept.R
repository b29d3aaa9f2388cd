# The median of a vector.
kernel <- function(x) {
  n <- length(x)
  if (n == 0) return(NA_real_)
  sort(x) # bug: unused-value
  (x[floor((n + 1) / 2)] + x[ceiling((n + 1) / 2)]) / 2
}
corrected <- function(x) {
  n <- length(x)
  if (n == 0) return(NA_real_)
  x <- sort(x)
  (x[floor((n + 1) / 2)] + x[ceiling((n + 1) / 2)]) / 2
}
