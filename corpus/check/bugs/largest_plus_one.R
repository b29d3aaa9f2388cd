# A bound above every integer.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  bound <- .Machine$integer.max + 1L # bug: integer-overflow
  min(bound, x)
}
corrected <- function(x) {
  declare(type(x = integer(NA)))
  bound <- .Machine$integer.max + 1
  min(bound, x)
}
