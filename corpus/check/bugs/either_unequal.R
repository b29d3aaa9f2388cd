# Keeps the codes 1 and 2.
kernel <- function(k) {
  declare(type(k = integer(1)))
  if (k != 1L || k != 2L) 0 else k # bug: dead-branch
}
corrected <- function(k) {
  declare(type(k = integer(1)))
  if (k != 1L && k != 2L) 0 else k
}
