# Doubled values.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) doubled[i] <- 2 * x[i] # bug: use-before-assignment
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  doubled <- numeric(length(x))
  for (i in seq_along(x)) doubled[i] <- 2 * x[i]
  x
}
