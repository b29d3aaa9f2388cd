# All but the last element.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 2) return(numeric(0))
  x[1:n - 1] # bug: colon-precedence
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 2) return(numeric(0))
  x[1:(n - 1)]
}
