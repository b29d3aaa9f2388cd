# A ratio, or zero.
kernel <- function(a, b) {
  declare(type(a = double(1), b = double(1)))
  ratio <- a / b
  ifelse(ratio == NaN, 0, ratio) # bug: comparison-with-na
}
corrected <- function(a, b) {
  declare(type(a = double(1), b = double(1)))
  ratio <- a / b
  ifelse(is.nan(ratio), 0, ratio)
}
