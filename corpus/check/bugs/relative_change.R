# Relative changes.
kernel <- function(x) {
  declare(type(x = double(NA)))
  diff(x) / x # bug: recycling
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  diff(x) / x[-length(x)]
}
