# Doubles each element.
kernel <- function(x) {
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- 2 * x[i] # bug: unused-value
}
corrected <- function(x) {
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- 2 * x[i]
  out
}
