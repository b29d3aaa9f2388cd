# The corner of the first rows.
kernel <- function(m) {
  declare(type(m = double(NA, 3)))
  top <- m[1, ]
  top[1, 2] # bug: non-conformable
}
corrected <- function(m) {
  declare(type(m = double(NA, 3)))
  top <- m[1, , drop = FALSE]
  top[1, 2]
}
