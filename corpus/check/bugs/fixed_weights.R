# A weighted colour.
kernel <- function(rgb) {
  declare(type(rgb = double(3)))
  sum(rgb * c(0.3, 0.7)) # bug: recycling
}
corrected <- function(rgb) {
  declare(type(rgb = double(3)))
  sum(rgb * c(0.3, 0.6, 0.1))
}
