# The mean without outliers.
kernel <- function(x) {
  declare(type(x = double(NA)))
  kept <- x[-which(abs(x) > 100)] # bug: empty-exclusion
  mean(kept)
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  kept <- x[abs(x) <= 100]
  mean(kept)
}
