# Which values are inside a band.
kernel <- function(x) {
  declare(type(x = double(NA)))
  x > 0 && x < 9 # bug: condition-length
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  x > 0 & x < 9
}
