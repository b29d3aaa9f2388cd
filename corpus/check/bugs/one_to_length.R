# A sum of squares.
kernel <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (i in 1:length(x)) { # bug: backwards-range
    total <- total + x[i]^2
  }
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (i in seq_along(x)) {
    total <- total + x[i]^2
  }
  total
}
