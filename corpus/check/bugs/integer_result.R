# Halves.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  out <- integer(length(x))
  for (i in seq_along(x)) out[i] <- x[i] / 2 # bug: type-change-in-loop
  out
}
corrected <- function(x) {
  declare(type(x = integer(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- x[i] / 2
  out
}
