# Clips at zero.
kernel <- function(x) {
  for (i in seq_along(x)) {
    if (x[i] < 0) x[i] == 0 # bug: unused-value
  }
  x
}
corrected <- function(x) {
  for (i in seq_along(x)) {
    if (x[i] < 0) x[i] <- 0
  }
  x
}
