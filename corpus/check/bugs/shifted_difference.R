# Differences.
kernel <- function(x) {
  declare(type(x = double(NA)))
  x[-1] - x # bug: recycling
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  x[-1] - x[-length(x)]
}
