# The height of each point.
kernel <- function(points) {
  declare(type(points = double(NA, 2)))
  points[, 3] # bug: subscript-out-of-range
}
corrected <- function(points) {
  declare(type(points = double(NA, 2)))
  points[, 2]
}
