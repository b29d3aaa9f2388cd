# Values relative to the first.
kernel <- function(x) {
  declare(type(x = double(NA)))
  x / x[0] # bug: subscript-zero
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  x / x[1]
}
