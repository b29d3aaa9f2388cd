# The number of known values.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  sum(x != NA_integer_) # bug: comparison-with-na
}
corrected <- function(x) {
  declare(type(x = integer(NA)))
  sum(!is.na(x))
}
