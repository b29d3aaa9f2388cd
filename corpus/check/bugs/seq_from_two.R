# The sum of all but the first value.
kernel <- function(x) {
  declare(type(x = double(NA)))
  sum(x[seq(2, length(x))]) # bug: backwards-range
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) < 2) return(0)
  sum(x[seq(2, length(x))])
}
