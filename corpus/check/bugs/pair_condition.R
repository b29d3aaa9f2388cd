# Whether a point is the origin.
kernel <- function(point) {
  declare(type(point = double(2)))
  if (point == 0) return(TRUE) # bug: condition-length
  FALSE
}
corrected <- function(point) {
  declare(type(point = double(2)))
  if (all(point == 0)) return(TRUE)
  FALSE
}
