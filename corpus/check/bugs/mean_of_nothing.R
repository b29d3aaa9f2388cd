# The sign of the mean.
kernel <- function(x) {
  declare(type(x = double(NA)))
  if (mean(x) > 0) 1 else -1 # bug: na-condition
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) > 0 && mean(x) > 0) 1 else -1
}
