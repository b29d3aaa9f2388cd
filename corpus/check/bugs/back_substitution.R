# Totals from the end.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n == 0) return(x)
  for (i in (n - 1):1) x[i] <- x[i] + x[i + 1] # bug: backwards-range
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 2) return(x)
  for (i in (n - 1):1) x[i] <- x[i] + x[i + 1]
  x
}
