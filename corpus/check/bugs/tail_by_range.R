# All but the first element.
kernel <- function(x) {
  declare(type(x = double(NA)))
  x[2:length(x)] # bug: backwards-range
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  x[-1]
}
