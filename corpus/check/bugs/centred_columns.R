# Columns centred on their means.
kernel <- function(m) {
  declare(type(m = double(NA, NA)))
  m - colMeans(m) # bug: recycling
}
corrected <- function(m) {
  declare(type(m = double(NA, NA)))
  t(t(m) - colMeans(m))
}
