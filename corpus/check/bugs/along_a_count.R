# A sum over positions.
kernel <- function(x) {
  n <- length(x)
  total <- 0
  for (i in seq_along(n)) total <- total + x[i] # bug: single-trip-loop
  total
}
corrected <- function(x) {
  n <- length(x)
  total <- 0
  for (i in seq_len(n)) total <- total + x[i]
  total
}
