# The exact total of integers is converted to long double, and from there to double.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  sum(x) / 2
}
inputs <- function() list(list(x = c(1L, 4L)), list(x = c(1L, NA)))
