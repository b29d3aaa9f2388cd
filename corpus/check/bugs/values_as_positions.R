# Squares each element.
kernel <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in x) out[i] <- x[i]^2 # bug: values-as-positions
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- x[i]^2
  out
}
