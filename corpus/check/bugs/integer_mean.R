# A mean, rounded down.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  sum(x) %/% length(x) # bug: integer-division-by-zero
}
corrected <- function(x) {
  declare(type(x = integer(NA)))
  if (length(x) == 0L) return(0L)
  sum(x) %/% length(x)
}
