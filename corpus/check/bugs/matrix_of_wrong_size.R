# Lagged copies of a series, as columns.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 3) return(NULL)
  lags <- matrix(0, n - 1, 3)
  for (k in 1:3) lags[, k] <- x[k:(n - 3 + k)] # bug: length-mismatch
  lags
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 3) return(NULL)
  lags <- matrix(0, n - 2, 3)
  for (k in 1:3) lags[, k] <- x[k:(n - 3 + k)]
  lags
}
