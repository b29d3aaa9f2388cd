# Squares, one at a time.
kernel <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- x^2 # bug: length-mismatch
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- x[i]^2
  out
}
