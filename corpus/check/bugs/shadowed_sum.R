# A total that is named after a function.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (value in x) sum <- sum + value # bug: use-before-assignment
  sum
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  sum <- 0
  for (value in x) sum <- sum + value
  sum
}
