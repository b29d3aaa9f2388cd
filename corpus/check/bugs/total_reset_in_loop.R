# A sum of absolute values.
kernel <- function(x) {
  total <- 0
  for (i in seq_along(x)) {
    total <- 0 # bug: reset-in-loop
    total <- total + abs(x[i])
  }
  total
}
corrected <- function(x) {
  total <- 0
  for (i in seq_along(x)) {
    total <- total + abs(x[i])
  }
  total
}
