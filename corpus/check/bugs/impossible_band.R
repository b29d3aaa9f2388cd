# Whether a value is outside a band.
kernel <- function(x) {
  declare(type(x = double(1)))
  if (x < 0 && x > 1) 1 else 0 # bug: dead-branch
}
corrected <- function(x) {
  declare(type(x = double(1)))
  if (x < 0 || x > 1) 1 else 0
}
