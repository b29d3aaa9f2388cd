# A sum of squares.
kernel <- function(x) {
  total <- 0
  for (i in seq_along(x)) {
    total <- total + x[i]^2
    return(total) # bug: single-trip-loop
  }
  total
}
corrected <- function(x) {
  total <- 0
  for (i in seq_along(x)) {
    total <- total + x[i]^2
  }
  total
}
