# A sum by loop.
kernel <- function(x) {
  total <- 0
  for (i in length(x)) total <- total + x[i] # bug: single-trip-loop
  total
}
corrected <- function(x) {
  total <- 0
  for (i in seq_along(x)) total <- total + x[i]
  total
}
