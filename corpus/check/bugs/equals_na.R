# Zeros for missing values.
kernel <- function(x) {
  declare(type(x = double(NA)))
  x[x == NA] <- 0 # bug: comparison-with-na
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  x[is.na(x)] <- 0
  x
}
