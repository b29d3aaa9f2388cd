# Absolute values.
kernel <- function(x) {
  declare(type(x = double(NA)))
  if (x < 0) -x else x # bug: condition-length
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  ifelse(x < 0, -x, x)
}
