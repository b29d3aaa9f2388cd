# The time of the first crossing.
kernel <- function(x, limit) {
  declare(type(x = double(NA), limit = double(1)))
  first <- which(x > limit)
  if (first > 1) first - 1 else 0 # bug: condition-length
}
corrected <- function(x, limit) {
  declare(type(x = double(NA), limit = double(1)))
  first <- which(x > limit)[1]
  if (!is.na(first) && first > 1) first - 1 else 0
}
