# The position of the last large value.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) if (x[i] > 5) found <- i
  found # bug: use-before-assignment
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  found <- 0L
  for (i in seq_along(x)) if (x[i] > 5) found <- i
  found
}
