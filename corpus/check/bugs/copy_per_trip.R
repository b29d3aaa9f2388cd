# Sums that each leave out one value.
kernel <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) {
    rest <- x
    rest[i] <- 0 # bug: copy-in-loop
    out[i] <- sum(rest)
  }
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) {
    out[i] <- sum(x) - x[i]
  }
  out
}
