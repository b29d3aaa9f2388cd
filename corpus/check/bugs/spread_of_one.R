# Scaling by the standard deviation.
kernel <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) < 1) return(x)
  s <- sd(x)
  if (s > 0) x <- x / s # bug: na-condition
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) < 2) return(x)
  s <- sd(x)
  if (s > 0) x <- x / s
  x
}
